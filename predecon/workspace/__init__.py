"""One user's scene behind a typed protocol: commands in, updates out. No Streamlit. Start with workspace.py."""
