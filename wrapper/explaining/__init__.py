"""A table's plan in words and as data, with the values behind each decision."""
