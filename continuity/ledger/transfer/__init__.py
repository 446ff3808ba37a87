"""Carrying a ledger to another machine or person, and checking that an agent took it in."""
