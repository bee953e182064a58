"""One name for each site, however a record or a user spells it."""

import re
from typing import Final

OWNER_NAMES: Final = ("Hero", "[ME]")  # what sites call the player whose history it is

# A network's skins share its tables and its hand numbers, so they go by its name. The spellings
# are in lower case, and without what _FILLER matches.
_SPELLINGS: Final = {
    "888": ("888poker", "pacific", "pacificpoker"),
    "betonline": ("betonlinepoker", "chico", "chicopoker", "tigergaming", "actionpoker"),
    "bovada": ("bovadapoker", "ignition", "ignitionpoker", "ignitioncasino", "bodog", "bodogpoker"),
    "coinpoker": (),
    "fulltilt": ("fulltiltpoker", "ftp"),
    "ggpoker": ("gg", "natural8"),
    "ipoker": ("playtech", "titanpoker", "redstarpoker"),
    "kingsclub": ("kingsclubpkr", "kingsclubpoker"),
    "partypoker": ("partygaming",),
    "pokernow": (),
    "pokerstars": (),
    "sealswithclubs": ("swc", "swcpoker"),
    "winamax": ("winamaxpoker",),
    "winning": ("winningpoker", "wpn", "americascardroom", "acr", "acrpoker", "blackchippoker"),
}
_SITES: Final = {
    spelling: site for site, spellings in _SPELLINGS.items() for spelling in (site, *spellings)
}
_FILLER: Final = re.compile(r"\.(?:[a-z]{2,3}|club)\b|network|[\W_]")


def site_name(*spellings: str) -> str:
    """The name of the first that is a known site or network; otherwise the first as written."""
    for spelling in spellings:
        site = _SITES.get(_FILLER.sub("", spelling.lower()))
        if site is not None:
            return site
    return next((spelling for spelling in spellings if spelling), "")


def is_known_site(name: str) -> bool:
    return name in _SPELLINGS
