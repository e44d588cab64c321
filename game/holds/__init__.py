"""Screening results before they count in public, and holding those that fail."""
