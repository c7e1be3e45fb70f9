"""searchkit against its peers and its own targets. `python -m benchmarks --help` says how."""
