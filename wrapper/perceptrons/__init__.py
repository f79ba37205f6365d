"""The arithmetic of small networks and of n-grams. It knows nothing of tables."""
