"""The Streamlit side of the pages: the sidebar's controls, dialogs and the page's frame."""
