"""Other trees that the table could give, and the decision surface."""
