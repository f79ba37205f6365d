"""From a path, an address, bytes or an open file to the bytes of one page."""
