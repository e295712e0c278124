"""How much each visitor may ask."""
