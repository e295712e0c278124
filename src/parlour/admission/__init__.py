"""How much each visitor may ask: limits, and shares of the arcade's time."""
