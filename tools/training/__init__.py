"""The parts of `python -m tools.train_network`."""
