"""Tokens as chips, on every page."""
