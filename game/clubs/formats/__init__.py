"""The formats of race that clubs add."""
