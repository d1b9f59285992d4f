"""Which tokenizer, and what size?"""
