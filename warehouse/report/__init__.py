"""The figures behind a report, and its findings as a file.

`request.py` turns what was asked for into a `Selection`, and `gather.py` reads a `Report` for it.
"""
