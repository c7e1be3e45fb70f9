"""searchkit's workloads, in the form that `benchmarks.stopwatch` describes."""
