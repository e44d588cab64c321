"""Follows, who is online, and challenges."""
