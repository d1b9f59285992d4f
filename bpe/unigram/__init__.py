"""Unigram. Read `textbook` first."""
