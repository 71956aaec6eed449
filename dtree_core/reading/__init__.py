"""Making sense of a frame's columns, in the same way for Python, the command line and the app."""

from dtree_core.reading.choices import Note, Question, Reading, Remedy, TargetNeeded
lazy from dtree_core.reading.columns import Column
lazy from dtree_core.reading.table import Table, prepare

__all__ = ["Column", "Note", "Question", "Reading", "Remedy", "Table", "TargetNeeded", "prepare"]
