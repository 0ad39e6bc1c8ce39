"""Estimates, from a learned evaluation and a search that it guides. Nothing here is proved."""
