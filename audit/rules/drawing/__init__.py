"""Drawing, and blind draw."""
