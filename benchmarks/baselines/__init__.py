"""The peers that the benchmarks run."""
