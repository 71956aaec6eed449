"""Drawings, tables, formulas, sentences and documents. A `str` is plain text; markup has its own types."""
