"""The HTTP API over the warehouse, and the access rules that also guard the pages."""

from api import names

__all__ = ["names"]  # imported first, since routes are declared with its `name` convertor
