"""Start, check and test a rule file."""
