"""The algorithms that shape a table. Each takes cells and the decisions about them, and returns new cells."""
