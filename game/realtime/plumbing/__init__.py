"""General parts of a socket server, which know nothing of Spider's rules."""
