"""The pages and forms around races. Once in a room, players talk to its socket."""
