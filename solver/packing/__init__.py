"""The most that colours can still place, with the others standing still or co-operating."""

from .demands import Demand, Unmet
from .maximal import maximize
from .sequence import best_sequence

__all__ = ["Demand", "Unmet", "best_sequence", "maximize"]
