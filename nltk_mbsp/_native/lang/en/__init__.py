"""Native English rules for clauses and dependencies."""
