"""Names, phrases and sentences, as plain text."""
