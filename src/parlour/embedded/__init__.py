"""The chain on this machine: anvil, behind a sequencer that journals each block before anyone sees it."""
