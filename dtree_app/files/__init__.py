"""Reading tables, the catalogue of bundled tables, and saved walkthroughs."""
