"""How the site is doing, for the admin's first page and for `spider manage check`."""
