"""The ledger: a private, tamper-evident record of what was said in sessions."""
