"""The read-only JSON API. It knows no session, so it shows what a stranger may see."""
