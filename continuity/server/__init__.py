"""The MCP and HTTP doors. They need the `server` extra."""
