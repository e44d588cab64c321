"""The daily deal: one secret deal per number of suits per UTC day, and one attempt at it."""
