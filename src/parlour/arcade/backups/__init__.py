"""Copies of an arcade's folder: by hand, each day and before an upgrade, and putting one back."""
