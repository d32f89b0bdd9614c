"""HTTP, WebSocket and MCP: translations to and from the command table, and nothing more."""
