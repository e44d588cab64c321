"""Spider Solitaire as pure functions over immutable values. Nothing here knows Django."""
