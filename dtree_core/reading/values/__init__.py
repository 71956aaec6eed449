"""Turning cells into values: numbers with their units, dates and categories."""
