"""Server-sent events: who is following what, and what each of them is sent."""
