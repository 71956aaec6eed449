"""Lessons: text files with computed figures, live pieces and links. Nothing here knows Streamlit."""
