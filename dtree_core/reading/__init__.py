"""Reading a frame's columns as numbers, dates and categories, for Python, the command and the app."""

from dtree_core.reading.choices import Note, Question, Reading, Remedy, TargetNeeded
lazy from dtree_core.reading.columns import Column
lazy from dtree_core.reading.table import Table, prepare

__all__ = ["Column", "Note", "Question", "Reading", "Remedy", "Table", "TargetNeeded", "prepare"]
