"""Wrappers for fields, learned from the values that a user sees on a page."""
