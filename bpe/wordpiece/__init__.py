"""WordPiece. Read `textbook` first."""
