"""The strongest player that sees only what a person sees. The coach thinks with it too."""
