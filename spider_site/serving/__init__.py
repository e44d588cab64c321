"""The web process: the server, and the ASGI layers in front of Django."""
