"""Blocked colours: the proof, its explanation, and certificates that need no solver to check."""

from .blocking import blocked
from .certificates import certificate
from .checker import Verification, verify
from .corners import DeadCorner
from .verdict import State, Verdict, verdicts_json

__all__ = [
    "DeadCorner",
    "State",
    "Verdict",
    "Verification",
    "blocked",
    "certificate",
    "verdicts_json",
    "verify",
]
