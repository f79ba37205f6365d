"""The tidy shape: plain values, with their groups, units, scales and footnotes in columns of their own."""
