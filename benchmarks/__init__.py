"""Benchmarks against the real site, on loopback. Run one with `scripts/bench NAME`."""
