"""Names in paths. Declare one as `{hand_id:name}`, and write it with `quoted`.

A server decodes `%2F` before routing, which would cut the name `a/b` in two. So routes are matched
on a path in which `/` and `%` within a segment are still encoded.
"""

from urllib.parse import quote, unquote, unquote_to_bytes

from starlette.convertors import Convertor, register_url_convertor


def quoted(name: str) -> str:
    return quote(name, safe="")


def routing_path(raw_path: bytes) -> str:
    segments = (unquote_to_bytes(one).decode(errors="replace") for one in raw_path.split(b"/"))
    return "/".join(one.replace("%", "%25").replace("/", "%2F") for one in segments)


class _Name(Convertor[str]):
    regex = "[^/]+"

    def convert(self, value: str) -> str:
        return unquote(value)

    def to_string(self, value: str) -> str:
        return quoted(value)


register_url_convertor("name", _Name())
