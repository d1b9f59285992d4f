"""Tokenizers as files: one module a format, for reading and writing."""
