"""The most that colours can still place, with the others standing still or co-operating."""
