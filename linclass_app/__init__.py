"""What the pages share: the scene, the board, controls and files."""
