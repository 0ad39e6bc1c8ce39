"""The engines. Each answers in its own terms, and none imports another."""
