"""Native buffers, hashing, string views and IOB labels."""
