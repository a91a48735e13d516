"""Exact chances of attacks and boarding assaults."""
