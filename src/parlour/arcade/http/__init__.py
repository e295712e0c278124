"""The arcade's HTTP face: the page, the API, the live stream and the gateway to the chain."""
