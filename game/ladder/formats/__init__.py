"""The format of race that the ladder adds."""
