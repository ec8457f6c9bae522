// Runs before Streamlit's own script. Its "Connection error" dialog would block a board that works without the server,
// and that says itself when the server is away.

Object.assign(window, { __streamlit: { HOST_CONFIG: { blockErrorDialogs: true } } });
