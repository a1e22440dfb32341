"""Rules that apply to one language, with a package for each language."""
