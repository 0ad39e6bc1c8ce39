"""Blocked colours: the proof, its explanation, and certificates that need no solver to check."""

from .blocking import blocked, blocked_each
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
    "blocked_each",
    "certificate",
    "verdicts_json",
    "verify",
]
