"""Making a grown tree smaller, in one order: stopping rules, one post-pruning method, cuts by hand."""
