"""What `moves` compares the site with, served by the same process."""
