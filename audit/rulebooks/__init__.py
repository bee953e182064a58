"""Rulebooks: TOML files of house rules, and which of them governs each hand."""

from audit.rulebooks.files import BUILT_IN
from audit.rulebooks.shelf import Rulebooks, load_rulebooks
from audit.rulebooks.values import RulebookError

__all__ = ["BUILT_IN", "RulebookError", "Rulebooks", "load_rulebooks"]
