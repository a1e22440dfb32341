"""The modules built from native/, with their type stubs."""
