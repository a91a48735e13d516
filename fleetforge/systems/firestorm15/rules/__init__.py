"""The list rules, one small function each. docs/rules.md states them and their rulings."""
