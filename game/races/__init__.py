"""Races: ordinary games on one deal, with a room around them."""
