"""The questions. Each chooses its engines, and checks what they find."""
