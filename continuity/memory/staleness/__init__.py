"""Noticing that the code has moved on from the memory."""
