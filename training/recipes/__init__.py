"""One training recipe for each bundled stage."""
