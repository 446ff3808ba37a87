"""The routes and tools that clients of the Jarvis Continuity Ledger call."""
