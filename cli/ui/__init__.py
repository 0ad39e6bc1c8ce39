"""The board page: a server on loopback, and the static files that it sends.

The page keeps the board and sends it with each request, so the server remembers nothing but the
solves under way. `server.Server` is the way in.
"""
