"""The command line: thin commands, loaded when they are called."""
