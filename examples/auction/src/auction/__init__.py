"""A dollar auction: the highest bid wins the prize, and the two highest both pay."""
