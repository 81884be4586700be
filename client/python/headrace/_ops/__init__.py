"""The functions that build graphs."""
