class Vectorizer:
    n_features: int
