"""Readers for annotated files that have one token per row."""
