"""From columns of text to numbers and dates, for those who ask for types."""
