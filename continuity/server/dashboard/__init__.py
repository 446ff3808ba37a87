"""The dashboard: pages for a person, rendered from the functions that the commands call."""
