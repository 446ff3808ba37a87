"""From the way one record names another to that other's file."""

import posixpath
import re
from collections import defaultdict

from continuity.record import Record
from continuity.store.decisions import names


class Directory:
    """All decisions, by each name that they go by."""

    def __init__(self, records: list[Record]) -> None:
        self._files = {record.file: record for record in records}
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        self._by_number: dict[int, list[str]] = defaultdict(list)
        self.names: dict[str, names.Name] = {}
        for file in self._files:
            stem = names.stem(file)
            self._by_stem[stem.lower()].append(file)
            self.names[file] = name = names.parse(stem)
            if name.digits:
                self._by_number[int(name.digits)].append(file)

    def find(self, source: Record, target: str, label: str) -> list[str]:
        """The files that a reference may mean: one, unless it dangles or is ambiguous."""
        if target and (found := self.by_path(source.file, target)):
            return found
        # Our own references are exact, and another repository's record 7 is not ours.
        if target and (source.details.get("native") or "://" in target):
            return []
        # A link may be dead while its number is right.
        for spelled in (names.stem(target.rstrip("/") + ".md") if target else "", label):
            if found := self._numbered(source, spelled, f"{target} {label}"):
                return found
        return []

    def by_path(self, source: str, target: str) -> list[str]:
        target = target.replace("\\", "/")
        beside = posixpath.normpath(posixpath.join(names.folder(source), target))
        for path in (beside, target.lstrip("/")):
            for file in (path, path + ".md"):
                if file in self._files:
                    return [file]
        has_extension = target.lower().endswith((".md", ".mdx", ".markdown", ".html"))
        stem = names.stem(target if has_extension else target.rstrip("/") + ".md")
        return _nearest(source, self._by_stem.get(stem.lower(), []))

    def _numbered(self, source: Record, spelled: str, wording: str) -> list[str]:
        number = re.match(r"([^\d]{0,30}?)(\d{1,6})(?!\d|-\d\d-\d\d)", spelled)
        if not number:
            return []
        found = self._by_number.get(int(number[2]), [])
        series = re.sub(r"[\W_]", "", number[1].lower())
        found = [file for file in found if self.names[file].series == series != "adr"] or found
        found = _nearest(source.file, [file for file in found if file != source.file] or found)
        return self._likeliest(source, found, wording) if 1 < len(found) < 20 else found

    def _likeliest(self, source: Record, files: list[str], wording: str) -> list[str]:
        """Of records that share a number: the one that names this one, or that the words fit."""
        stem = names.stem(source.file)
        if naming := [f for f in files if stem in self._files[f].details.get("mentions", ())]:
            return naming
        wanted = _words(wording)
        shared = {file: len(wanted & _words(self.names[file].slug)) for file in files}
        return [file for file in files if shared[file] == max(shared.values())]


def _nearest(source: str, files: list[str]) -> list[str]:
    if len(files) < 2:
        return files
    home = names.home(source)
    return [file for file in files if names.home(file) == home] or files


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{4,}", text.lower()))
