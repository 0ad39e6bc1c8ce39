"""The Go Text Protocol, as Pentobi adapts it to Blokus."""
