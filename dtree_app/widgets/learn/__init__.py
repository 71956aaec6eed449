"""The Learn page's sections and live pieces."""
