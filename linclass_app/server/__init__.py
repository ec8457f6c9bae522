"""The server side of the board: workspaces, the socket, and fair turns at the processor."""
