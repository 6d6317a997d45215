"""Streamlit only: the page frame, the component that mounts the frontend, and the server's routes."""
