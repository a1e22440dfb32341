"""Vector kernels, and their selection for the current CPU."""
