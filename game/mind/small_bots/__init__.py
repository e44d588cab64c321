"""Players that see only what a person sees. `levels` is the one module here that needs no numba."""
