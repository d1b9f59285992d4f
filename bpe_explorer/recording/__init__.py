"""Training and encoding, recorded step by step."""
