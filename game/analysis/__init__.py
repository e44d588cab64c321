"""What the solver does for the site, in the worker."""
