"""The two networks of the taxonomy: their features, their files, their training and their evaluation."""
