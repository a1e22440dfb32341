"""The base classes of trainable stages, and the feature logic that stages share."""
