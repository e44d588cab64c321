"""How a link looks in a chat app: its Open Graph title, description and picture."""
