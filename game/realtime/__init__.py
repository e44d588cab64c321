"""The sockets: consumers, and the per-process hub behind them."""
