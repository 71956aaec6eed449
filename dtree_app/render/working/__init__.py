"""A node's arithmetic and its table of candidates, before any formatting."""
