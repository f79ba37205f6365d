"""From a source to a page, and from its table elements to grids. Only this package imports the parser."""
