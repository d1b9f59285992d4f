"""Tokens as they are drawn: still, or step by step."""
