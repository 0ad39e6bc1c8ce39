"""Why a colour is blocked: the CP-SAT model, the dead corners, and the verdict."""
