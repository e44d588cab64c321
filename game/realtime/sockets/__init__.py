"""What each kind of socket reads and answers."""
