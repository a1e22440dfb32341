"""Native feature extraction and decoding for individual stages."""
