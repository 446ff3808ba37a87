"""Decision records: ours and other people's, found, read, related and written."""
