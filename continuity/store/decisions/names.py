"""What the name of a record's file says."""

import functools
import re
from typing import NamedTuple

FOLDER_PAGES = ("readme", "index", "_index")
_DATED = r"((?:[^\W\d_]{1,8}[-_])?)((?:19|20)\d\d([-_.]?)[01]\d\3[0-3]\d)(?!\d)([-_. ]*)(.*)"
_NUMBERED = r"((?:[^\W\d_]{1,20}[-_. ]{1,2}){0,4}?[^\W\d_]{0,8}?)(\d{1,6})(?!\d)([-_. ]*)(.*)"


class Name(NamedTuple):
    """`ADR-0012-use-queues` is `ADR-`, `0012`, no date, `-` and `use-queues`."""

    prefix: str
    digits: str
    date: str
    gap: str
    slug: str

    @property
    def number(self) -> str:
        """Its digits, which may also follow a date, as in `2024-01-05_012-use-queues`."""
        after_date = re.match(r"0\d{1,5}(?=[-_])", self.slug) if self.date else None
        return after_date[0] if after_date else self.digits

    @property
    def series(self) -> str:
        return re.sub(r"[\W_]", "", self.prefix.lower())


def folder(file: str) -> str:
    return file.rpartition("/")[0]


@functools.lru_cache(maxsize=64)
def stem(file: str) -> str:
    """The name without its extension. `0012-queues/README.md` goes by its folder's name."""
    above, _, name = file.rpartition("/")
    name = name.rpartition(".")[0] or name
    if name.lower() in FOLDER_PAGES and (own := parse(above.rpartition("/")[2])).digits + own.date:
        return above.rpartition("/")[2]
    return name


def home(file: str) -> str:
    """The folder that a record shares with its neighbours."""
    has_own_folder = not file.rpartition("/")[2].startswith(stem(file))
    return folder(folder(file)) if has_own_folder else folder(file)


@functools.lru_cache(maxsize=64)
def parse(name: str) -> Name:
    if dated := re.fullmatch(_DATED, name):
        return Name(dated[1], "", dated[2], dated[4], dated[5])
    numbered = re.fullmatch(_NUMBERED, name)
    if numbered and _is_label(numbered[1], numbered[2]) and (numbered[3] or not numbered[4]):
        return Name(numbered[1], numbered[2], "", numbered[3], numbered[4])
    if numbered and numbered[2].startswith("0") and re.match(r"[a-z][-_. ]", numbered[4]):
        return Name(numbered[1], "", "", "-", numbered[4][2:])  # 0012a, an annex to 0012
    return Name("", "", "", "", name)


def _is_label(prefix: str, digits: str) -> bool:
    """Tells the number of `ADR-7` and `web-007` from that of `use-python-3`."""
    is_code = re.search(r"(?i)(?:^|[-_])(?:[a-z]{0,2}dr|ad|dec|decision|rfc)(?:[-_. ]|$)", prefix)
    return not prefix or bool(is_code) or (digits.startswith("0") and len(digits) > 1)
