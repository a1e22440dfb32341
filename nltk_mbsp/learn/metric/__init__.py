"""LearnedMetric: nearest neighbours in a small learned space, with an index."""
