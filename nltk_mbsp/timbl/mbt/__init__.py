"""MBT: its tagger, its files and its commands. ``tagger`` holds ``MBTTagger``."""
