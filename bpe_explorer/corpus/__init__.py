"""The corpus and settings that the pages share."""
