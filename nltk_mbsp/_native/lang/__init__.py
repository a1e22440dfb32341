"""Native rules that apply to one language."""
