import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from continuity.store import dates


@pytest.mark.parametrize(
    "spelled",
    [
        "2024-09-13",
        "2024/9/13",
        "20240913",
        "2024-09-13T10:00:00Z",
        "2024‑09‑13",
        "**2024-09-13** (updated 2025-01-01)",
        "13.09.2024",
        "13/09/2024",
        "09/13/2024",
        "9/13/24",
        "Sep 13th, 2024",
        "Friday, September 13, 2024",
        "13-Sept-2024",
        "13th of September 2024",
        "2024-Sep-13",
        "_13 septembre 2024_",
        "13. September 2024",
        "13 de septiembre de 2024",
        "13 сентября 2024 г.",
        "2024年9月13日",
        "2024년 9월 13일",
    ],
)
def test_spellings(spelled):
    assert dates.parse(spelled) == "2024-09-13"


@pytest.mark.parametrize(
    "text", ["", "insert date", "YYYY-MM-DD", "March 2024", "2024-02-30", "1.2.3", "3 jui 2024"]
)
def test_what_is_no_day(text):
    assert dates.readings(text) == []


def test_an_ambiguous_date_is_not_guessed():
    assert dates.parse("01/02/2024") == ""
    assert dates.readings("01/02/2024") == ["2024-01-02", "2024-02-01"]
    assert dates.parse("02/02/2024") == "2024-02-02"


def test_accents_do_not_matter():
    assert dates.parse("1er août 2023") == dates.parse("1 AOUT 2023") == "2023-08-01"


@given(st.dates(datetime.date(1970, 1, 1), datetime.date(2199, 1, 1)))
def test_any_day_reads_back(day):
    for form in ("%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d.%m.%Y"):
        assert dates.parse(day.strftime(form)) == day.isoformat()


@given(st.text())
def test_any_text_gives_a_real_day_or_none(text):
    assert all(datetime.date.fromisoformat(day) for day in dates.readings(text))
