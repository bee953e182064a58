"""Typed read queries, shared by the API and the pages.

Each takes an open connection and the viewer's `Scope`, and returns only what that viewer may see:
`scope.py` chooses the rows, and `redaction.py` hides the cards in them.
"""
