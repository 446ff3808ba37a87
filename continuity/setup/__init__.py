"""Connecting a repository to its harnesses, examining the connection, and taking it out again."""
