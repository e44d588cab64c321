"""What any socket server needs, and that knows nothing of Spider's rules."""
