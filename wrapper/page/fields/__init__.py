"""Values outside tables: reading them at an address, and finding the addresses of a given one."""
