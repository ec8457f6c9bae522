"""LinClass as a Streamlit app: its routes, its menu and header, and mounting the stage."""
