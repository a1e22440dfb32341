"""The classic memory-based learners, which give TiMBL's answers."""
