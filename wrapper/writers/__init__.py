"""From tables to files, and back from our XML."""
