"""From tables to the bytes of a format."""
