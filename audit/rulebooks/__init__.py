"""Rulebooks: TOML files of house rules, and which of them governs each hand."""

from audit.rulebooks.errors import RulebookError
from audit.rulebooks.files import BUILT_IN, load_rulebooks
from audit.rulebooks.shelf import Rulebooks

__all__ = ["BUILT_IN", "RulebookError", "Rulebooks", "load_rulebooks"]
