"""Numbers, labels and rules as plain text, which is not yet escaped."""
