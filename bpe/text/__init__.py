"""From a file to words and base symbols: all that comes before a model."""
