"""The native tokenizer and sentence splitter."""
