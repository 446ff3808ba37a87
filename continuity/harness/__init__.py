"""What each coding agent sends to a hook, accepts from it, and keeps its hooks in."""
