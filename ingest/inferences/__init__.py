"""The steps that fill a gap in a record, one to a file.

A reader records what its text says, and calls a step for what the text leaves to be assumed. The
step notes its Inference on the hand, and puts that name on each event, seat or stake that it makes.
"""
