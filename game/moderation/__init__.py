"""Looking after the site from Django's admin: sanctions, reports and suspicious games."""
