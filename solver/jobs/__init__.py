"""Work that asks many questions."""
