"""`python -m blokus.cli` is the `blokus` command."""

from .main import main

main()
