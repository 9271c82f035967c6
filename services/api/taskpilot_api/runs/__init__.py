"""Carrying out a plan, and the record of it."""
