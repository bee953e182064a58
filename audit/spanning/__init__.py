"""Rules that compare a hand with those before it at its table, judged in a second pass."""

from audit.spanning.judge import judge_links
from audit.spanning.link import MAX_REACH, Link
from audit.spanning.summary import link_of

__all__ = ["MAX_REACH", "Link", "judge_links", "link_of"]
