"""Native search and statistics for IB1, IGTree and TRIBL."""
