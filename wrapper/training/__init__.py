"""From labelled pages to a model, and how well it does. Extraction imports none of this."""
