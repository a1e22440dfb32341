"""The native learner: feature extraction, memories and sequence decoding."""
