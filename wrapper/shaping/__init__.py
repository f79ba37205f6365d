"""The algorithms, one to a module. Each takes cells and what was decided of them, and returns new ones."""
