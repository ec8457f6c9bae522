"""What Streamlit runs for each visit and change of page."""

from app import main

main()
