"""Running a site for others: its first administrator, its health, and what it says of itself."""
