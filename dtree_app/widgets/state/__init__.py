"""How the workspace reaches the pages and the browser's tab, and how the user's acts reach the workspace."""
