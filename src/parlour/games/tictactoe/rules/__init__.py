"""CrowdSourced TicTacToe, as plain functions. `TicTacToe.vy` does the same, and checks in the same order."""
