"""How near in meaning a query is to each document. Vectors are kept by content.

They have a file of their own, which `--at` shares and no copy of the cache has to carry.
"""

import contextlib
import hashlib
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy

from continuity.index import database, embedding, passages
from continuity.store import scratch
from continuity.text import shorten

FILE = "vectors.sqlite"
_SCHEMA = "CREATE TABLE vectors (content BLOB PRIMARY KEY, chunks BLOB)"
# In characters: about 170 tokens of English, so that the title fits too.
_CHUNK = 700
_WAIT_SECONDS = 60


class Nearness(NamedTuple):
    cosine: float
    chunk: int  # the nearest of the document's `chunks`


def nearness(
    root: str, model: str, query: str, documents: Iterable[tuple[int, str, str]]
) -> dict[int, Nearness]:
    """Each document is its number, its title and its text."""
    (asked,) = embedding.embed(model, [query])

    def nearest(blob: bytes) -> Nearness:
        cosines = numpy.frombuffer(blob, numpy.float16).reshape(-1, len(asked)) @ asked
        return Nearness(float(cosines.max()), int(cosines.argmax()))

    found, new = {}, []
    with _opened(root) as store:
        for number, title, text in documents:
            content = hashlib.sha256(ascii((model, _CHUNK, title, text)).encode()).digest()
            row = store.execute("SELECT chunks FROM vectors WHERE content = ?", (content,))
            if kept := row.fetchone():
                found[number] = nearest(kept[0])
            else:
                new.append((number, content, title, text))
        for number, content, title, text in _with_progress(new):
            titled = [f"{title}\n{chunk}".strip() for chunk in chunks(text)]
            blob = embedding.embed(model, titled).astype(numpy.float16).tobytes()
            store.execute("REPLACE INTO vectors VALUES (?, ?)", (content, blob))
            found[number] = nearest(blob)
    return found


def chunks(text: str) -> list[str]:
    """Runs of whole paragraphs, a long one cut up. The first is empty: it is the title alone."""
    found = [""]
    for block in passages.blocks(text):
        words = "" if block.form == "aside" else passages.plain(block.text)
        for start in range(0, len(words), _CHUNK):
            piece = words[start : start + _CHUNK]
            if found[-1] and len(found[-1]) + len(piece) < _CHUNK:
                found[-1] += f"\n{piece}"
            else:
                found.append(piece)
    return found


def excerpt(text: str, near: Nearness) -> str:
    """The nearest chunk from its first sentence on, past any headings."""
    lines = "".join(chunks(text)[near.chunk : near.chunk + 1]).split("\n")
    start = next((at for at, line in enumerate(lines) if len(line) > 40), 0)
    return shorten(" ".join(lines[start:]), passages.LENGTH)


@contextlib.contextmanager
def _opened(root: str) -> Iterator[sqlite3.Connection]:
    folder = scratch.any_folder(root)
    with contextlib.closing(database.connect(folder, FILE, _SCHEMA, _WAIT_SECONDS)) as store:
        try:
            yield store
        except sqlite3.DatabaseError as error:
            if database.is_damage(error):
                store.close()
                database.discard(f"{folder}/{FILE}")
            raise


def _with_progress(
    new: list[tuple[int, bytes, str, str]],
) -> Iterable[tuple[int, bytes, str, str]]:
    if len(new) < 5 or not sys.stderr.isatty():
        return new
    from rich.console import Console
    from rich.progress import track

    return track(new, "Embedding records, once", console=Console(stderr=True), transient=True)
