"""The one spelling of a JSON value that is hashed: RFC 8785, as JavaScript produces it.

JavaScript also accepts what the RFC refuses, and Continuum's ledgers hold it: half a surrogate
pair is escaped, an integer past 2**53 is rounded, and a number past any double is `null`.
"""

import json
import sys
from typing import Any

from continuity.errors import ContinuityError

MAX_DEPTH = 100
_EXACT_INTEGERS = 2**53
_encode = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":"), sort_keys=True
).encode


def canonical(value: Any) -> bytes:
    text = _encode(value) if _is_ordinary(value) else spelled_out(value)
    try:
        return text.encode()
    except UnicodeEncodeError:
        # Halves that meet are one character to JavaScript. The rest are escaped.
        paired = _utf16(text).decode("utf-16-be", "surrogatepass")
        return paired.encode("utf-8", "backslashreplace")


def spelled_out(value: Any) -> str:
    """The slow way, right for every value."""
    if isinstance(value, dict):
        members = (f"{_encode(key)}:{spelled_out(value[key])}" for key in sorted(value, key=_utf16))
        return "{" + ",".join(members) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(spelled_out, value)) + "]"
    if value is None or isinstance(value, str | bool):
        return _encode(value)
    import rfc8785

    return rfc8785.dumps(float(value)).decode() if abs(value) <= sys.float_info.max else "null"


def _is_ordinary(value: Any) -> bool:
    """Whether Python's own encoder sorts these keys and prints these numbers as JavaScript does."""
    ordinary, level = True, [value]
    for _ in range(MAX_DEPTH):
        below: list[Any] = []
        for item in level:
            kind = type(item)
            if kind is str:
                continue
            if kind is dict:
                ordinary = ordinary and "".join(item).isascii()
                below += item.values()
            elif kind is list or kind is tuple:
                below += item
            elif ordinary:
                ordinary = _is_ordinary_scalar(item)
        if not below:
            return ordinary
        level = below
    raise ContinuityError(f"an event is nested past the limit of {MAX_DEPTH} levels")


def _is_ordinary_scalar(item: Any) -> bool:
    if isinstance(item, float):
        return 1e-4 <= abs(item) < 1e15 and not item.is_integer()
    return item is None or (isinstance(item, int) and abs(item) <= _EXACT_INTEGERS)


def _utf16(text: str) -> bytes:
    return text.encode("utf-16-be", "surrogatepass")
