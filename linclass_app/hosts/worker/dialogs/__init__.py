"""The site's dialogs, laid out in blocks. What they share with Streamlit's is in hosts/dialogs."""
