"""Session state, caches, fairness, and every workaround for Streamlit."""
