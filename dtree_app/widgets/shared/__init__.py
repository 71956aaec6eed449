"""The pieces that more than one page draws."""
