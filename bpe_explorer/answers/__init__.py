"""Reading what people type or paste as an answer: merge lists, tokens, word counts and ids."""
