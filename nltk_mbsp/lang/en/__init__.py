"""English rules for tags, chunks, clauses and dependencies."""
