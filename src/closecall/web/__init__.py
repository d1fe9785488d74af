"""The browser front end: pages drawn by the server, and kept live over a WebSocket."""
