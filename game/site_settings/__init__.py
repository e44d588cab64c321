"""What the host has chosen in the admin: the site's name, its pages, and who may come."""
