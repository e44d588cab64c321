"""What a web process holds in memory for its sockets. All of it can be read again."""
