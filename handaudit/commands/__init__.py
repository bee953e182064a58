"""One module per command. Each reads arguments, calls one function and prints."""
