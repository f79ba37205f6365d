"""A parsed page, the text that a reader sees in it, and the context that it gives a table."""
