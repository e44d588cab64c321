"""What programs use: the JSON API, and the page that makes a bot account."""
