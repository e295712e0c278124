"""The service around a chain: an index of it, a keeper, house bots, and HTTP. It holds no power."""
