"""Who is let in, and how much each may ask: limits, shares of the arcade's time, and invitations."""
