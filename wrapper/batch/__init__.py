"""Many pages at once: finding them, working on them in other processes, and keeping account."""
