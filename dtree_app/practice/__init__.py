"""Practice: the student builds a tree by hand, and each answer is marked. Nothing here knows Streamlit."""
