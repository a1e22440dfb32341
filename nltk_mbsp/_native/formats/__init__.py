"""Native readers and writers of the output formats."""
