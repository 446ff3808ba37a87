"""Changing the memory, on any branch."""
