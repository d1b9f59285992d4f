"""The controls that choose, open and save a tokenizer."""
