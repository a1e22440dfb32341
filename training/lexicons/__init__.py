"""Builders of the bundled word lists."""
