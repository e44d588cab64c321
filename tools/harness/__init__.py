"""Real servers, sessions and browsers on loopback, for the tests and the benchmarks."""
