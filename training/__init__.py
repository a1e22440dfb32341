"""Recipes from corpora to the bundled models. Run ``python -m training``."""
