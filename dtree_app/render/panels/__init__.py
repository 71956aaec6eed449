"""Panels and tables, as HTML."""
