"""Claim files and the board: their form, and what claims say of each other."""
