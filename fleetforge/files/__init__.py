"""Reading and writing users' files safely: limits, encodings, documents, atomic saves."""
