"""Textual screens and widgets. No rule is decided here."""
