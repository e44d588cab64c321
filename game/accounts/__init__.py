"""Who is playing: accounts and guests."""
