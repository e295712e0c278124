"""The host's desk. It works on the folder's files, so the arcade need not be running."""
