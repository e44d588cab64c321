"""Running a site for others: its first administrator, invitations, and what it says of itself."""
