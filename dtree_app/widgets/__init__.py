"""Streamlit pieces and session state."""
