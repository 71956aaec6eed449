"""Everything built on the learner: files, drawings, widgets and the command line."""
