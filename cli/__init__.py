"""The `blokus` command. Commands parse, call the library and print."""
