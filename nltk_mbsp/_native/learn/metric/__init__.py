"""Native vectorization and indexed search for the learned metric."""
