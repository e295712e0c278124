"""What an arcade keeps that is not on the chain: signed records, names and the host's orders."""
