"""What tests and benchmarks share. The tests run it briefly, and the benchmarks at length."""
