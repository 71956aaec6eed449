"""From a file or pasted text to a frame of text cells. Start at `reader`."""
