"""The XML of dtd/tableau.dtd: writing it, validating it and reading it back."""
