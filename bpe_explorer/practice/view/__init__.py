"""The drills of the Practice page."""
