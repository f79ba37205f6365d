"""Make one table of several: unite those with the same columns, or join two on a key."""
