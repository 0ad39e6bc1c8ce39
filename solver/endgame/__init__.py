"""Search where opponents fight back."""

from .solver import Evaluation, Solver, kernel_available, solve

__all__ = ["Evaluation", "Solver", "kernel_available", "solve"]
