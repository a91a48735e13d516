"""A fleet builder, list validator and rules engine for Firestorm Armada 1.5."""

__version__ = "1.0.0"
