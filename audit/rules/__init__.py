"""The rules: one file each, in a folder for its topic. They look at a hand and change nothing."""
