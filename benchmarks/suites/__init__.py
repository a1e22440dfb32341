"""One module for each suite. It defines ``run()``, which yields ``harness.Row``s."""
