"""Everything that is shown: words, figures, payloads and exports. No Streamlit."""
