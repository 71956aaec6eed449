"""Drawings, tables, formulas, prose and documents. Nothing here imports Streamlit."""
