"""The `parlour` command. Its modules import the chain and the server late, so that it starts quickly."""
