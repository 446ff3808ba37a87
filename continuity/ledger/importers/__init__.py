"""Readers of chat exports and transcripts, one module a format. Start at `formats`."""
