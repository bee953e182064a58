"""What all readers have in common, so that each holds only its own grammar."""
