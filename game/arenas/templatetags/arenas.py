from django import template

from game.arenas import listing, phrases

register = template.Library()

register.simple_tag(listing.near, name="near_arenas")
register.simple_tag(listing.of_club, name="club_arenas")
register.filter("arena_terms", phrases.terms_text)
register.filter("arena_timing", phrases.timing_text)
