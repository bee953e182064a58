"""Why a query gives no answer."""


class NotFound(Exception):
    """There is no such thing, or none that the viewer may know of."""


class Forbidden(Exception):
    """The viewer's role does not allow this."""


class NotReplayable(Exception):
    """A stored hand's text no longer reads as a hand."""
