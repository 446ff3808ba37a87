"""The rules for claims: who may write what, and how they are found and shown."""
