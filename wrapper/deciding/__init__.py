"""Put the rules, and where they are silent the networks, to the facts of each table, and make its plan."""
