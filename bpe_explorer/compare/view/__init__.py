"""The three parts of the Compare page."""
