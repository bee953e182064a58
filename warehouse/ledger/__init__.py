"""Who is owed what, and what has been paid. The reckoning is in `schema/ledger.sql`.

`reading.py` lists it, and `payments.py` and `decisions.py` add to it.
"""
