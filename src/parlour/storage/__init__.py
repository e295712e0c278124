"""Files that survive a crash, each with the version of its format."""
