"""The two transports that carry a browser's connection: WebSocket and long polling."""
