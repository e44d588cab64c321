"""The formats of race, one to a file. `base.py` says what a format decides."""
