"""Navigation, and all that surrounds a page."""
