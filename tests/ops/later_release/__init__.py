"""An app that stands for a later release: this one refuses a database that it has migrated."""
