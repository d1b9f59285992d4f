"""Checking someone's merges, trainer or encoder, and naming the cause of a difference."""
