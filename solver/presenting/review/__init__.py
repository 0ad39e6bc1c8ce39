"""A review in words, as a page, and in the game's own record."""

from .annotation import review_blksgf as review_blksgf
from .chart import chart as chart
from .page import review_html as review_html
