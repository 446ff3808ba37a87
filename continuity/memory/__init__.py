"""The rules: what an agent is told, and when memory is wrong."""
