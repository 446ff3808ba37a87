"""The files that a patch changes: an `apply_patch` envelope, or a unified diff."""

_ENVELOPE = ("*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: ")


def files(patch: str) -> list[str]:
    lines = patch.split("\n")
    if "*** Begin Patch" in patch:
        return [line.partition(": ")[2].strip() for line in lines if line.startswith(_ENVELOPE)]
    return [
        new[4:].partition("\t")[0].strip().removeprefix("b/")
        for old, new in zip(lines, lines[1:], strict=False)  # noqa: RUF007 - spares an import
        if old.startswith("--- ") and new.startswith("+++ ")
    ]
