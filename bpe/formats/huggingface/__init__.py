"""Reading and writing Hugging Face's `tokenizer.json`."""
