"""Training the learned evaluation, and fitting the move order. docs/training.md is the manual."""
