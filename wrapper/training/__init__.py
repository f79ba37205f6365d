"""Train a model from labelled pages, and measure how well it does. Extraction imports none of this."""
