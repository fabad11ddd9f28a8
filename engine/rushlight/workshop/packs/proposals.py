"""The one validation: a change becomes a proposal only if the pack is sound and plays by it."""

import re
from collections.abc import Iterator
from datetime import date
from difflib import unified_diff
from typing import Any

import msgspec
from msgspec import Struct

from rushlight.content.files import Files
from rushlight.content.findings import ContentError, Finding, KeyPath, errors
from rushlight.content.keys import keys_of
from rushlight.content.load import Reading, read_pack, standard_library
from rushlight.content.pack import Pack
from rushlight.content.source import Source, plain_key
from rushlight.content.text import one_line
from rushlight.rules import unmet_needs
from rushlight.workshop.packs.checks import cross_checks, in_use
from rushlight.workshop.packs.edits import (
    Change,
    Data,
    Edit,
    FixError,
    Keys,
    differences,
    dotted,
    edited,
    listed,
    value_at,
)
from rushlight.workshop.packs.enforcement import require_enforced
from rushlight.workshop.packs.folder import PackFolder
from rushlight.workshop.packs.knock_ons import knock_ons, twins
from rushlight.workshop.packs.odds import Odds, odds
from rushlight.workshop.packs.procedures import lent
from rushlight.workshop.packs.quotes import retellings
from rushlight.workshop.packs.rewriting import rewritten

_KEY = re.compile(r"\w[\w-]{0,99}")
_FIGURE = re.compile(r"(?i)\d|\b(?:hours?|minutes?|twice|all)\b")
_MAX_NESTING = 16


class Proposal(Struct, frozen=True):
    """A change that has passed, ready to be shown and then saved."""

    summary: str
    version: str
    diff: list[str]
    findings: list[Finding]
    odds_before: Odds
    odds_after: Odds
    cautions: list[str]
    """What else changes as a result, what does not, and what to look at."""
    files: Files


def fixable(folder: PackFolder) -> Pack:
    """The pack, if it is the user's own and loads."""
    folder.require_own()
    pack = folder.reading.sound()
    if missing := unmet_needs(pack):
        raise ContentError(missing)
    return pack


def propose(folder: PackFolder, change: Change, said: str, reverts: int | None = None) -> Proposal:
    """`reverts` is the place in the log of the fix that this change takes back."""
    old, source = fixable(folder), folder.reading.source
    for edit in change.edits:
        _require_fair(edit)
    loans = (Edit(e.path[:2], lent(old, *e.path[:2])) for e in change.edits if e.path[2:])
    edits = [*(loan for loan in loans if loan.value is not None), *change.edits]
    changed = list(differences(source.data, edited(source.data, edits)))
    if not changed:
        raise FixError("The pack already says that, so there is nothing to change.")
    reading = read_pack(rewritten(source, edits))
    if errors(reading.findings) and source.format < 2:
        reading = _in_format_2(reading)
    _require_no_new_errors(folder.reading, reading)
    if reverts is None:
        require_enforced(old, reading, changed)
    # Outside the undo record: a revert retells them in its turn, so they never bar one.
    retold = list(retellings(old, reading.sound()))
    version = next_version(old.pack.version)
    entry = {"version": version, "date": date.today().isoformat(), "said": one_line(said)}
    entry |= {"compiler": change.compiler, "summary": change.summary}
    entry["undo"] = msgspec.json.encode(changed).decode()
    log: list[Data] = [*listed(source.data.get("fixes")), entry]
    if reverts is not None:
        log[reverts]["reverted"] = True
        del entry["undo"]
    records = [Edit(("pack", "version"), version), Edit(("fixes",), log), *unapproved(folder)]
    told = Source(rewritten(reading.source, retold), "pack") if retold else reading.source
    files = rewritten(told, records, one_file=folder.one_file)
    final, paths = read_pack(files), [difference.path for difference in changed]
    new = final.sound()
    cautions = [*knock_ons(old, new, paths), *twins(old, paths)]
    cautions += _cautions(final, {*paths, *(edit.path for edit in retold)})
    return Proposal(
        change.summary,
        version,
        list(_diff(folder.files, told.files)),
        cross_checks(final),
        odds(old, paths),
        odds(new, paths),
        list(dict.fromkeys(cautions)) if reverts is None else [],
        files,
    )


def unapproved(folder: PackFolder) -> list[Edit]:
    """The edits that send a pack back to review."""
    data = folder.reading.source.data
    signed = [("pack", key) for key in ("approved_by", "approved_on")]
    return [Edit(("pack", "status"), "review"), *(Edit(p, "") for p in signed if value_at(data, p))]


def next_version(version: str) -> str:
    found = re.fullmatch(r"(.*?)(\d{1,9})", version)
    return f"{found[1]}{int(found[2]) + 1}" if found else f"{version}.1"


def _in_format_2(reading: Reading[Pack]) -> Reading[Pack]:
    """A trigger needs format 2, where a plain brace in a text must be doubled."""
    source = reading.source
    told = {key: value for key, value in source.data.items() if key != "fixes"}
    if braced := next(_braced(told, ()), None):
        raise FixError(
            f"That may need format 2, which would misread the brace at {source.place(braced)}. "
            "Write it twice, and set format = 2 under [pack]."
        )
    return read_pack(rewritten(source, [Edit(("pack", "format"), 2)]))


def _braced(value: Any, path: KeyPath) -> Iterator[KeyPath]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _braced(each, (*path, key))
    elif isinstance(value, str) and {"{", "}"} & set(value):
        yield path


def _require_fair(edit: Edit) -> None:
    """A change may set a rule. It may not approve itself, or rewrite the log."""
    where = one_line(dotted(edit.path))[:200]
    if len(edit.path) < 2 or not all(map(_KEY.fullmatch, edit.path)):
        raise FixError(f"The change names '{where}', which is no place in a pack.")
    of_play = edit.path[:2] in (("pack", "on"), ("pack", "light"))
    if not of_play and edit.path[0] not in keys_of(Pack).keys() - {"pack", "fixes"}:
        raise FixError(f"The change would edit '{where}', which a fix may not.")
    if edit.value is not None and not _is_plain(edit.value):
        raise FixError(f"The change gives '{where}' a kind of value that no pack holds.")


def _is_plain(value: Any, depth: int = 0) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return depth < _MAX_NESTING and all(_is_plain(each, depth + 1) for each in value)
    if isinstance(value, str):
        return one_line(value).split() == value.split() and "\0" not in value
    return isinstance(value, int) and abs(value) < 2**63


def _require_no_new_errors(before: Reading[Pack], after: Reading[Pack]) -> None:
    """An error that was there already does not bar a fix, which may be a step toward mending it."""
    known = {_placeless(finding) for finding in errors(cross_checks(before))}
    if new := [f for f in errors(cross_checks(after)) if _placeless(f) not in known]:
        listed_errors = "\n".join(map(str, new[:10]))
        raise FixError(f"That change would leave the pack with errors:\n{listed_errors}")


def _placeless(finding: Finding) -> str:
    return finding.file + re.sub(r":\d+", "", finding.message)


def _diff(before: Files, after: Files) -> Iterator[str]:
    for name, text in after.texts.items():
        was, path = before.texts.get(name, "").splitlines(), after.path(name)
        yield from unified_diff(was, text.splitlines(), path, path, n=2, lineterm="")


def _cautions(reading: Reading[Pack], paths: set[Keys]) -> Iterator[str]:
    pack = reading.sound()
    used = in_use(reading, pack)
    for section, id, *keys in sorted(paths):
        if section == "conditions" and id in pack.conditions and (section, id) not in used:
            title = pack.conditions[id].title
            yield (
                f"Nothing gives anyone {title} yet, so play is the same until a second fix does, "
                f'such as "a hungry rest leaves you {title}".'
            )
        text = value_at(reading.source.data, (section, id, "text"))
        additions = section == "pack" or (not keys and section != "items")
        if additions or (section, id, "text") in paths or plain_key(dotted(keys)) == "save":
            continue
        shipped = value_at(standard_library().origin.source.data, (section, id, "text"))
        if not keys and text != shipped:
            continue
        if isinstance(text, str) and _FIGURE.search(text):
            place = reading.source.place((section, id, "text"))
            yield f'See that its description, at {place}, is still true: "{text}"'
