"""What the app explains, worked out in plain Python. Internal, and free of Streamlit."""
