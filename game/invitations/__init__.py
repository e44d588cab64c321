"""Who may come to a private site."""
