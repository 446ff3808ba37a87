"""Markdown to records and back."""
