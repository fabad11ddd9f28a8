"""What a sentence comes to: one exact reading, up to three guesses, or what is missing."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from rushlight.workshop.packs import matcher
from rushlight.workshop.packs.edits import Change, FixError
from rushlight.workshop.packs.folder import PackFolder
from rushlight.workshop.packs.matcher.glossary import Glossary
from rushlight.workshop.packs.proposals import Proposal, fixable, propose

MAX_GUESSES = 3
MAX_TRIED = 12
ELSEWHERE = (
    "`rushlight rules show` lists what a rule can name. The Claude compiler can write more: "
    "set ANTHROPIC_API_KEY, and add --compiler claude."
)


class Offer(Struct, frozen=True):
    summary: str
    exact: bool
    proposal: Proposal | None
    """None if the pack says as much already."""
    doubts: tuple[str, ...] = ()


class Offers(Struct, frozen=True):
    readings: list[Offer]
    problem: str = ""
    """Why there is no reading, or why the plainest one cannot be made."""

    def as_dict(self) -> dict[str, object]:
        readings = [
            {
                "summary": each.summary,
                "exact": each.exact,
                "diff": "\n".join(each.proposal.diff) if each.proposal else "",
                "notes": [*each.doubts, *(each.proposal.cautions if each.proposal else ())],
            }
            for each in self.readings
        ]
        return {"readings": readings, "problem": self.problem}


def of_change(folder: PackFolder, change: Change, said: str) -> Offers:
    return Offers([Offer(change.summary, True, _proposal(folder, change, said))])


def _proposal(folder: PackFolder, change: Change, said: str) -> Proposal | None:
    return propose(folder, change, said) if change.edits else None


def of_sentence(folder: PackFolder, said: str, glossary: Glossary | None = None) -> Offers:
    glossary = glossary or Glossary(fixable(folder))
    found: list[Offer] = []
    problem, tried = "", []
    for reading in islice(matcher.readings(glossary, said), MAX_TRIED):
        if reading.change and (reading.edits or reading.change.summary) in tried:
            continue
        try:
            if reading.change is None:
                raise FixError(reading.problem)
            tried.append(reading.edits or reading.change.summary)
            proposal = _proposal(folder, reading.change, said)
        except FixError as error:
            problem = problem or ("" if found else str(error))
            continue
        found.append(Offer(reading.change.summary, reading.exact, proposal, reading.doubts))
        if reading.exact or len(found) == MAX_GUESSES:
            break
    if found:
        return Offers(found, problem)
    examples = [f'  "{example}"' for example in glossary.habits.examples]
    missing = matcher.what_is_missing(glossary, said)
    why = [problem, missing[-1]] if problem else ["That has no reading.", *missing]
    return Offers(
        [], "\n".join([*why, ELSEWHERE, *([] if problem else ["Or say it as in:", *examples])])
    )


def menu(offers: Offers) -> Iterator[str]:
    yield from (offers.problem, "") if offers.problem else ()
    yield "That has no exact reading. It may mean:"
    for n, offer in enumerate(offers.readings, 1):
        yield from ("", f"{n}. {offer.summary}")
        yield from (f"   {doubt}" for doubt in offer.doubts)
        diff = offer.proposal.diff if offer.proposal else []
        yield from (f"     {ln}" for ln in diff if ln[0] in "+-" and ln[:3] not in ("+++", "---"))
    yield ""
