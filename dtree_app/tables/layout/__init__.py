"""Which rows of a grid are the names, which are data, and which are neither."""
