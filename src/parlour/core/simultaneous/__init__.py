"""A game of seats and rounds, in each of which every player makes one sealed choice. `rounds.vy` is its contract."""
