"""Statements from chat messages, by rules of English grammar. No model takes part."""
