"""The Vyper, the code of each released edition, and how moves become calls and events become moves."""
