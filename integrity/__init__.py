"""What no single hand shows: rigged deals, collusion, chip dumping and bots.

Hands are read a block at a time (`hands`), and each test (`checks`) turns a block into sums that
add up (`sums`). `examine` weighs the sums, and gives the leads and each test's state (`results`).
"""
