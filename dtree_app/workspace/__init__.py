"""The one value that holds all that a user has chosen, its edits, and its forms: links and files."""
