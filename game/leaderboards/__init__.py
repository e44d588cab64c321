"""Tables, ratings and statistics, all derived from stored games."""
