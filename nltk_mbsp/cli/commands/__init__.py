"""One module for each command. It is named after the command, and defines ``command``."""
