"""How well a tree predicts: dividing the rows, cross-validation, and the confusion matrix."""
