"""Apply the rules, or the networks where no rule holds, to the facts of each table, and make its plan."""
