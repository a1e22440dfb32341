"""The lemma table and the edit classifier of the lemmatizer."""
