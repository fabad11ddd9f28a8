"""A pack's life: forked, fixed, taken back and approved."""

import re
from datetime import date
from pathlib import Path

import msgspec

from rushlight.content.findings import ContentError, errors
from rushlight.content.pack import Fix, Pack
from rushlight.content.text import capital, listing, one_line, spaced
from rushlight.errors import RushlightError
from rushlight.workshop.folders import fill_folder
from rushlight.workshop.packs.checks import cross_checks
from rushlight.workshop.packs.edits import Change, Difference, Edit, FixError, dotted, value_at
from rushlight.workshop.packs.folder import GLOSSARY, PackFolder, glossary_in, is_bundled
from rushlight.workshop.packs.proposals import Proposal, fixable, propose, unapproved
from rushlight.workshop.packs.rewriting import rewritten

REVERT = "revert"


def fork(original: PackFolder, folder: Path) -> str:
    """Copies a pack into a new or empty folder, under review. Gives the copy's id."""
    pack = original.reading.sound()
    if is_bundled(folder) or folder.resolve().is_relative_to(original.path.resolve()):
        raise RushlightError(f"{folder} is inside another pack. Name a folder elsewhere.")
    words = one_line(folder.resolve().name)
    id = re.sub(r"\W+", "-", words.lower()).strip("-") or "house-rules"
    id += "-house" if id == pack.id else ""
    name = " ".join(map(capital, spaced(id).split()))
    named = [Edit(("pack", "id"), id), Edit(("pack", "name"), name)]
    files = rewritten(original.reading.source, [*named, *unapproved(original)])
    glossary = glossary_in(original.root)
    fill_folder(folder, files.texts | ({GLOSSARY: glossary} if glossary else {}))
    return id


def approve(folder: PackFolder, who: str) -> None:
    folder.require_own()
    if faults := errors(cross_checks(folder.reading)):
        raise RushlightError(f"{ContentError(faults)}\nA pack with errors cannot be approved.")
    signed = {"status": "approved", "approved_by": who, "approved_on": date.today().isoformat()}
    edits = [Edit(("pack", key), value) for key, value in signed.items()]
    folder.save(rewritten(folder.reading.source, edits))


def propose_revert(folder: PackFolder, version: str = "") -> Proposal:
    """Takes back the fix that made a version; with none named, the latest that still stands."""
    pack = fixable(folder)
    place = _place_in_log(pack, version.removeprefix("v"))
    fix = pack.fixes[place]
    made = _made(fix)
    for difference in made:
        if value_at(folder.reading.source.data, difference.path) != difference.after:
            raise FixError(_overtaken(pack, place, difference))
    edits = tuple(Edit(difference.path, difference.before) for difference in made)
    change = Change(f"Takes back {fix.version}: {fix.summary}", edits, REVERT)
    return propose(folder, change, f"revert {fix.version}", reverts=place)


def _stands(fix: Fix) -> bool:
    return not fix.reverted and fix.compiler != REVERT


def _place_in_log(pack: Pack, version: str) -> int:
    standing = {fix.version: n for n, fix in enumerate(pack.fixes) if _stands(fix)}
    if version in standing:
        return standing[version]
    if any(fix.version == version and fix.reverted for fix in pack.fixes):
        raise FixError(f"The fix {version} has been reverted already.")
    if not standing:
        raise FixError("This pack has no fix to revert.")
    if version:
        known = listing(list(standing), "or")
        raise FixError(f"There is no fix '{version}' to revert. Choose {known}.")
    return max(standing.values())


def _made(fix: Fix) -> list[Difference]:
    try:
        return msgspec.json.decode(fix.undo, type=list[Difference])
    except (msgspec.DecodeError, RecursionError):
        raise FixError(
            f"{fix.origin.place}: the log's record of how to undo {fix.version} is missing or "
            "damaged. Undo it by hand."
        ) from None


def _overtaken(pack: Pack, place: int, difference: Difference) -> str:
    said = f"'{dotted(difference.path)}' has changed since {pack.fixes[place].version}"
    for later in reversed(pack.fixes[place + 1 :]):
        paths = [each.path for each in _made(later)] if _stands(later) and later.undo else []
        if any(all(a == b for a, b in zip(p, difference.path, strict=False)) for p in paths):
            return f"{said}. Revert {later.version} first."
    return f"{said}, by hand. Reverting would lose that edit, so undo the fix by hand too."
