"""The tags of a stretch of XML, found without a parser.

Many real files are not well-formed. And with no parser, no declared entity or external reference
can be expanded: only XML's five escapes and character numbers are decoded.
"""

import re
from typing import Final

_TAG: Final = re.compile(
    r"""<([A-Za-z_][\w.:-]{0,60}+)"""
    r"""((?:\s{0,200}+[\w.:-]{1,60}+\s{0,9}=\s{0,9}(?:"[^"]{0,300}+"|'[^']{0,300}+')){0,40}+)"""
    r"""\s{0,200}+/?>([^<]*+)"""
)
_CLOSING: Final = re.compile(r"</[\w.:-]{1,60}\s{0,200}>([^<]*+)")
_ATTRIBUTE: Final = re.compile(r"""([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ESCAPE: Final = re.compile(r"&(?:(amp|lt|gt|quot|apos)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));")
_ESCAPES: Final = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_PIECE_OF_TAG: Final = re.compile(r"=\s?[\"']|/>")
BROKEN: Final = "!"  # the name given to what is no tag, and may have been one


class Tag:
    def __init__(self, name: str, source: str, line: int) -> None:
        self.name = name
        self.source = source
        self.line = line
        self.text = ""
        self.attributes: dict[str, str] = {}

    def get(self, key: str) -> str:
        return self.attributes.get(key, "")


def tags_in(xml: str, line: int) -> list[Tag]:
    tags: list[Tag] = []
    counted, at = 0, xml.find("<")
    while at >= 0:
        line += xml.count("\n", counted, at)
        counted = at
        opening = _TAG.match(xml, at)
        match = opening or _CLOSING.match(xml, at)
        if opening is not None:
            tags.append(_tag(opening, line))
        if match is not None:
            at = match.end()
            loose = match[3 if opening else 1]
            if ">" in loose and _PIECE_OF_TAG.search(loose):
                tags.append(
                    Tag(BROKEN, loose.strip(), line + loose.count("\n", 0, loose.find(">")))
                )
        elif xml.startswith("<!--", at):
            at = xml.find("-->", at)
            if at < 0:
                return [*tags, Tag(BROKEN, "<!--", line)]
        else:
            tags.append(Tag(BROKEN, xml[at : at + 200].partition("\n")[0], line))
            at += 1
        at = xml.find("<", at)
    return tags


def _tag(match: re.Match[str], line: int) -> Tag:
    tag = Tag(match[1], f"<{match[1]}{match[2]}>", line)
    tag.text = _unescaped(match[3].strip())
    for key, double_quoted, single_quoted in _ATTRIBUTE.findall(match[2]):
        tag.attributes[key] = _unescaped(double_quoted or single_quoted)
    return tag


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&" in text else text


def _character(escape: re.Match[str]) -> str:
    if escape[1]:
        return _ESCAPES[escape[1]]
    code = int(escape[2]) if escape[2] else int(escape[3], 16)
    return chr(code) if 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF else escape[0]
