"""Records and saved tables."""
