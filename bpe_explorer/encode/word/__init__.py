"""How a model cuts one word, and why."""
