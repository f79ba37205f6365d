"""Process many pages at once: find them, convert them in worker processes, and record the results."""
