"""Accuracy measures that the suites share."""
