"""The pages. Each module is a blueprint; a GET changes nothing."""
