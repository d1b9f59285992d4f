"""Which tokenizer a page uses."""
