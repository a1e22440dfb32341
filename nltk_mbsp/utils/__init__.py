"""Input, output, locking and thread utilities with no linguistic logic."""
