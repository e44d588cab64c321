"""The format of race that an arena adds."""
