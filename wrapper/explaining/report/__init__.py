"""The HTML report, and the rules that it offers."""
