"""The Practice page's controls and questions."""
