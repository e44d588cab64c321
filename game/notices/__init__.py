"""Telling players what has happened: on the site, by push, by mail, and in a club's channel.

An app declares its kinds of notice in its own `notices.py`, and stores them with `posting.py`.
"""
