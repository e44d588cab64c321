"""The site's own Django middleware. `settings.MIDDLEWARE` gives the order."""
