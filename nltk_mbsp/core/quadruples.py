"""The four words on which a prepositional phrase is attached, by NLTK's names for them."""

FIELDS = ("verb", "noun1", "prep", "noun2")
