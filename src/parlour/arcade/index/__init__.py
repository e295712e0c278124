"""Every room's state, folded from the chain's logs. It is a cache: delete it and it comes back."""
