"""The drawing of a tree: what its nodes show, which are drawn, and where."""
