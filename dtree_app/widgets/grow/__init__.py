"""The Grow page's menus and panels."""
