"""One driver for each CLI: how to start it, and what its tools are called."""
