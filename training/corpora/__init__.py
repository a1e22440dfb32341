"""Readers and converters of the training corpora."""
