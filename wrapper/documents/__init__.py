"""Check our XML, and read it back into tables."""
