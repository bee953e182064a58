"""Charts the size of a word, for table cells. The figure is always printed beside them."""

from markupsafe import Markup

from dashboards.charts.scale import joined

_BAR = Markup('<rect class="{}" x="{:.2f}%" width="{:.2f}%" height="8" rx="2"/>')
_MIDDLE = Markup('<line class="rule zero" x1="50%" x2="50%" y1="-4" y2="12"/>')
_LEAST_SHOWN = 0.8  # per cent


def _mark(body: Markup) -> Markup:
    return Markup('<svg class="mark" width="100%" height="8" aria-hidden="true">{}</svg>').format(
        body
    )


def meter(whole: float, *parts: tuple[float, str]) -> Markup:
    """Parts of a whole, end to end: each a value and a tone."""
    bars, left = [_BAR.format("track", 0, 100)], 0.0
    for value, tone in parts:
        if value > 0 and whole > 0:
            width = min(max(100 * value / whole, _LEAST_SHOWN), 100)
            bars.append(_BAR.format(f"block {tone}", min(left, 100 - width), width))
            left += width
    return _mark(joined(bars))


def signed_bar(value: float, widest: float) -> Markup:
    """A gain to the right of the middle, or a loss to its left."""
    width = 50 * min(abs(value) / widest, 1) if widest else 0
    tone, left = ("gain", 50.0) if value > 0 else ("loss", 50 - width)
    return _mark(_BAR.format(f"block {tone}", left, width) + _MIDDLE)


def interval(low: float, value: float, high: float) -> Markup:
    """An estimate within its interval, against a zero in the middle."""
    widest = max(abs(low), abs(high)) * 1.1 or 1
    left, at, right = (50 + 50 * figure / widest for figure in (low, value, high))
    tone = "gain" if low > 0 else "loss" if high < 0 else "quiet"
    dot = Markup('<circle class="block {}" cx="{:.2f}%" cy="4" r="4"/>').format(tone, at)
    return _mark(_BAR.format(f"area {tone}", left, right - left) + _MIDDLE + dot)


def within(value: float, margin: float) -> Markup:
    """A value against the range, either side of the middle, that chance allows it."""
    widest = max(abs(value), 1.5 * margin) or 1
    reach, tone = 50 * margin / widest, "calm" if abs(value) <= margin else "warning"
    dot = Markup('<circle class="block {}" cx="{:.2f}%" cy="4" r="4"/>')
    band = _BAR.format("block fair", 50 - reach, 2 * reach)
    return _mark(band + _MIDDLE + dot.format(tone, 50 + 50 * value / widest))
