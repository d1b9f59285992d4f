"""Every token, and where it came from."""
