"""Judging the memory and a change, before either lands."""
