"""From the texts of a finished table to numbers and dates, with their units, scales and footnotes."""
