"""The decision surface: a `plane` through the rows, and the `regions` that a tree cuts it into."""
