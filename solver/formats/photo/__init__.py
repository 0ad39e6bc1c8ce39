"""Reading a board from a photo or a screenshot. This is imported only when there is one.

`decoding` gives the pixels, `lattice` the grid, `network` each square's odds, `finding` the board
within the grid, and `proofreading` the likeliest board that obeys the rules.
"""
