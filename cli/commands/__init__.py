"""One module for each command or family of commands. `cli.main` lists them."""
