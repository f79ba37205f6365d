"""Where results are written: whole or not at all, and never over an input."""
