"""A line without its chatter: the remarks, reasons and exclamations round what it asks for.

A clause is left out only beside one that asks for something, and never if it could take that back.
"""

import re
from enum import Enum
from typing import NamedTuple

from rushlight.game.explore import rooms
from rushlight.game.hero import creation
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import BY_WORDS, Words, best_fits, words
from rushlight.language import (
    awaited,
    idioms,
    listeners,
    offers,
    prompts,
    prose,
    questions,
    senses,
    sentences,
    topics,
)
from rushlight.language.choosing import pick
from rushlight.language.grammar import among, content, grammar, has, text_verb, without_lead_in
from rushlight.language.situation import Situation

_GAP = re.compile(r"(?<=[?!]) |(?<!\bMr)(?<!\bMrs)\.+ |, so |[,;:] | [-–—]+ | so (?=I |let)", re.I)
_PRONOUN = re.compile(r"(?i)^((?:[\w'’]+ ){1,4}?)(?:it|them)\b")
_JOINING = re.compile(r"(?i)\b(?:and|then) | then$")
_NOUN_PHRASE = re.compile(r"(?i)(?:o+h+ |a+h+ )?(?:the|an?|another|more) [\w ]{1,30}[?!]*")
_SENTENCE = re.compile(r"(?i)(?:the|your|my|our)(?: [\w'’]+){3}")
_SOMEONE_IS = re.compile(r"(?i)(?!let)\w+['’]s (?:in|at|on|not|an?|the|been|gone|dead|still)\b")
_ORDER = re.compile(r"(?i)i.?ll have (?:[\w -]+, )+[\w -]+ and [\w -]+\.?")
_MOST_CLAUSES = 6
_BLOWS = (["attack"], ["shoot"], ["rush"])


class _Kind(Enum):
    NOISE = "an exclamation"
    REMARK = "a statement, a reason or a manner"
    QUESTION = "a question"
    DEED = "a command"
    OTHER = "part of a list, a name, or not understood"


class _Clause(NamedTuple):
    text: str
    gap: str
    """What follows it."""
    said: Words
    kind: _Kind


def pared(at: Situation, line: str) -> str:
    if len(line) >= sentences.REACH or " " not in line or _is_verbatim(at, line):
        return line
    texts, gaps = _GAP.split(line), [*_GAP.findall(line), ""]
    if len(texts) > _MOST_CLAUSES or not all(re.search(r"[^\W_]", text) for text in texts):
        return line
    texts = [_plain(at, text) for text in texts]
    if not texts[1:]:
        return texts[0]
    clauses: list[_Clause] = []
    for text, gap in zip(texts, gaps, strict=True):
        follows = any(each.kind in (_Kind.DEED, _Kind.OTHER) for each in clauses)
        kind = _kind(at, text, gap, follows=follows)
        # After a comma it might be one more thing of a list.
        if kind is _Kind.OTHER and clauses and clauses[-1].gap.strip() != ",":
            kind = _Kind.REMARK if _SENTENCE.match(text) else kind
        clauses.append(_Clause(text, gap, words(text), kind))
    listener, clauses = _listener(at, _without_retracted(_with_cries(at, clauses)))
    if listener or at.crawl.state.phase == "talking":
        clauses = _heard(at, clauses, listener)
    else:
        clauses = _asked_for(at, clauses)
    return _joined(clauses) or line


def only_explains(text: str) -> bool:
    """`I don't care what it costs` takes back no yes, though `I don't want to` might."""
    said = words(text)
    size = next((n for n in range(len(said)) if grammar().opening(said[n:], "unconcern")), -1)
    hedged = not (among("hedges") | among("conditions")).isdisjoint(said)
    return 0 <= size < 3 and not hedged and not _GAP.search(text) and "then" not in said


def _is_verbatim(at: Situation, line: str) -> bool:
    own = text_verb(line, at.crawl.registry)
    spoken = own and own[0].name == "ask" and at.of_kind("person")
    free = own and own[0].name in sentences.FREE_TEXT and own[0].name != "try" and not spoken
    quoted = sentences.has_a_quote(line) or line.split()[0].lower() in ("say", "answer", "reply")
    naming = creation.is_naming(at.crawl) or at.crawl.state.phase == "answering"
    chosen = sentences.picks(at, line) or prompts.yes_or_no(at, line)
    selling = any(each.sells for each in rooms.people(at.crawl)) if at.crawl.state.room else False
    ordering = selling and _ORDER.fullmatch(line)
    return bool(free or quoted or naming or chosen or ordering or _says_which_threat(at, line))


def _says_which_threat(at: Situation, line: str) -> bool:
    """`use luck so I don't drop her` must not be spent on the first threat."""
    challenge = at.crawl.state.challenge if at.crawl.state.phase in prompts.DICE_DOWN else None
    return bool(
        challenge and challenge.perils[1:] and " so " in line and has(words(line), "resisting")
    )


def _plain(at: Situation, clause: str) -> str:
    if sentences.picks(at, clause):
        return clause
    whole = idioms.plainly(at, _without_noise(at, clause))
    parts = re.split(r"( (?:and then|and|then) )", whole, maxsplit=3)
    if not parts[1:]:
        return whole
    return "".join(part if n % 2 else idioms.plainly(at, part) for n, part in enumerate(parts))


def _without_noise(at: Situation, clause: str) -> str:
    """`nope nope run`, `oh and take the key`."""
    rest = clause
    while found := re.match(r"(\w+) (?=\w)", rest):
        word = found[1].lower()
        if word not in among("exclamations") and (word != "and" or rest == clause):
            break
        rest = rest[found.end() :]
    return rest if rest != clause and sentences.is_a_command(at, rest) else clause


def _with_cries(at: Situation, clauses: list[_Clause]) -> list[_Clause]:
    """`get away from my cows!` is only shouted, when a blow comes after it."""
    first, *rest = clauses
    blow = any(senses.deed(without_lead_in(c.said))[0][:1] in _BLOWS for c in rest if c.said)
    cried = first.text.endswith("!") and at.crawl.state.phase == "fight" and blow
    orders = listeners.addressee(at, first.said, "companion") or sentences.picks(at, first.text)
    shouted = cried and not orders and first.said[0] in among("crying_out")
    return [first._replace(kind=_Kind.REMARK), *rest] if shouted else clauses


def _without_retracted(clauses: list[_Clause]) -> list[_Clause]:
    """`go north, no, south` goes south, and `pull it. actually no` does nothing."""
    for n in range(len(clauses) - 1, 0, -1):
        each, deeds = clauses[n], [c for c in clauses[:n] if c.kind is _Kind.DEED]
        if deeds and each.kind is _Kind.NOISE and has(each.said, "retracting"):
            return clauses[n + 1 :] or [_Clause("never mind", "", ("never", "mind"), _Kind.OTHER)]
    return clauses


def _joined(clauses: list[_Clause]) -> str:
    gaps = [each.gap if each.gap.strip() in ("", ",", ";", ":", ".") else ". " for each in clauses]
    gaps = [
        ". " if gap == " " and each.text[-1:] not in "?!" else gap
        for each, gap in zip(clauses, gaps, strict=True)
    ]
    return "".join(each.text + gap for each, gap in zip(clauses, [*gaps[:-1], ""], strict=False))


def _kind(at: Situation, text: str, gap: str, *, follows: bool) -> _Kind:
    whole = words(text)
    if not whole or not any(map(str.isalpha, text)):
        return _Kind.OTHER
    said = without_lead_in(whole)
    # `wait, the lockers` lets no time pass, though `wait. search` does.
    in_earnest = whole[0] in among("also_commands") and not whole[1:]
    if _is_noise(whole) and not (in_earnest and (gap.strip() in (".", ";") or not gap)):
        return _Kind.NOISE
    pitying = whole[0] in among("appraising") and len(whole) == 2
    if pitying and not (sentences.picks(at, text) or has(whole, "backing_out")):
        return _Kind.NOISE  # `poor Davy`
    prompting = " ".join(whole) in among("urging") or whole == ("why",)
    prompting |= said[:2] == ("come", "back") and bool(grammar().opening(said, "partings"))
    if prompting and at.crawl.state.talking and gap:
        return _Kind.NOISE  # `go on then, any gossip?`
    if sentences.picks(at, text):
        return _Kind.DEED
    if text.endswith("?") and gap and not (said[2:] or questions.is_question(said, "")):
        return _Kind.NOISE  # `8 hours? forget it`
    startled = text.endswith("??") and not grammar().opening(said, "open_questions")
    # `go west, where the cell is`
    trailing = said[0] in among("relatives") | {"toward", "towards"} and not text.endswith("?")
    if startled or (follows and trailing):
        return _Kind.REMARK
    if questions.is_question(whole if whole[0] in ("i", "we") else said, text):
        closed = not grammar().opening(said, "open_questions")
        closed &= not (at.crawl.state.talking and (text.endswith("?") or "you" in said))
        # `sniff the fish, is it still good?` and `take it, could be handy` give a reason.
        wondering = "it" in said[1:2] or said[1:3] == ("i", "still") or not text.endswith("?")
        own = said[0] in among("modals") and said[1:2] in (("i",), ("we",), ("you",))
        return _Kind.REMARK if follows and closed and wondering and not own else _Kind.QUESTION
    called = listeners.addressee(at, said, "companion")
    if called and called[1][1:] and called[1][0] in among("modals"):
        return _Kind.DEED
    thanked = listeners.addressee(at, whole[1:], "companion", "person")
    if not follows and whole[0] in ("thanks", "cheers", "sorry") and thanked and not thanked[1]:
        return _Kind.NOISE
    named = not follows and gap.strip() != "," and _NOUN_PHRASE.fullmatch(text)
    if named or _SOMEONE_IS.match(text) or _is_stated(at, whole, said, follows=follows):
        return _Kind.REMARK
    return _Kind.DEED if sentences.is_a_command(at, text) else _Kind.OTHER


def _is_noise(said: Words) -> bool:
    while said and (size := grammar().opening(said, "interjections")):
        said = said[size:]
    return not said


def _is_stated(at: Situation, whole: Words, said: Words, *, follows: bool) -> bool:
    """It has a subject or starts like a reason, where a command starts with its verb."""
    first = said[0]
    if (has(said, "idle_words") and not senses.deed(said)[1]) or grammar().opening(
        said, "idle_words"
    ):
        return True
    if first in among("appraising") and len(said) == 2:
        return True
    if whole[0] in ("i", "we") and whole[1:] == said and senses.is_past(first):
        return True
    if questions.is_denial(said):
        return whole[0] in among("first_person") or (not follows and first != "dont")
    if grammar().opening(said, "reasons") or (whole[0] == "too" and not whole[2:]):
        return True
    if follows and first.endswith("ing") and first not in at.names:
        return senses.base(first) not in ("", first)
    if whole[0] in ("i", "we") and first in among("stative") | {"were"}:
        if follows and first in among("modals") - {"will", "should", "must"}:
            return True  # `so I can see`
        wished = first not in ("was", "were") and said[1:]
        return not (wished and sentences.is_a_command(at, " ".join(said[1:])))
    if first in among("subjects") | among("speakers"):
        return bool(said[1:]) and not senses.deed(said)[1]
    if senses.deed(said)[1] and first not in at.names:
        return False
    finite = among("copulas") | among("stative")
    told = any(word in finite or word.endswith("ing") or senses.is_past(word) for word in said[1:])
    return told and not sentences.is_a_command(at, " ".join(said))


def _asked_for(at: Situation, clauses: list[_Clause]) -> list[_Clause]:
    # As an exclamation it must not be read with what follows, and so come to a command again.
    clauses = [c for c in clauses if (c.said, c.kind) != (("wait",), _Kind.NOISE)] or clauses
    kinds = {each.kind for each in clauses}
    wanted = {_Kind.DEED, _Kind.QUESTION} & kinds or {_Kind.OTHER} & kinds
    if not wanted and at.crawl.state.phase not in HERO_TURN:
        if " ".join(clauses[-1].said) in among("yes") | among("no"):
            return clauses[-1:]
        if any(_matters(at, each, clauses, after_a_deed=False) for each in clauses):
            return clauses
        return [clauses[0]._replace(text=" ".join(each.text for each in clauses))]
    wanted = wanted or {_Kind.REMARK} & kinds
    kept: list[_Clause] = []
    about = ""
    for each in clauses if wanted else ():
        idle = each.kind in (_Kind.NOISE, _Kind.REMARK) and each.kind not in wanted
        if idle and not _matters(at, each, clauses, after_a_deed=bool(kept)):
            about = _named(at, each.said) or about
            if kept and each.gap.strip() != ",":
                kept[-1] = kept[-1]._replace(gap=each.gap or kept[-1].gap)
            continue
        # `that brick looks loose, pull it`
        text = _PRONOUN.sub(rf"\g<1>{about}", each.text) if about and not kept else each.text
        if each.kind is _Kind.NOISE and any(c.command == "back" for c in at.listed):
            text = "back" if has(each.said, "retracting") else text
        kept.append(each._replace(text=text))
    return kept or clauses


def _matters(at: Situation, clause: _Clause, line: list[_Clause], *, after_a_deed: bool) -> bool:
    """It sets a condition, has second thoughts, or answers the game's own question."""
    said, phase = clause.said, at.crawl.state.phase
    if not among("conditions").isdisjoint(said) or (after_a_deed and has(said, "recanting")):
        return True
    refusing = has(said, "no") or has(said, "backing_out")
    if phase == "resisting" and clause.kind is _Kind.NOISE and refusing:
        return not any(has(c.said, "resisting") or prompts.saves_someone(c.said) for c in line)
    return (
        clause.kind is _Kind.NOISE
        and phase in ("stakes", "resting")
        and refusing
        and all(each.kind is not _Kind.DEED or not _is_for_the_prompt(at, each) for each in line)
    )


def _is_for_the_prompt(at: Situation, clause: _Clause) -> bool:
    """The no of `no, push myself` turns down only the plain roll."""
    said = without_lead_in(clause.said)
    if questions.is_denial(said):
        return False
    cue = prompts.cued(at, said)
    return bool(
        offers.best(at, said, at.listed) or has(said, "helping") or (cue and not cue.default)
    )


def _named(at: Situation, said: Words) -> str:
    """The one thing in sight that a remark is about."""
    about = [each for each in at.sight if not each.id.startswith("companion:")]
    fits = [(word, *best_fits((word,), about)) for word in content(said)[:8]]
    named = {found[0].id: word for word, fit, found in fits if fit >= BY_WORDS and not found[1:]}
    subject = said[1:2] if said[0] in ("that", "this") else ()
    if subject and prose.is_in_room(at, subject) and subject[0] not in at.names:
        return subject[0]
    return next(iter(named.values())) if len(named) == 1 else ""


def _listener(at: Situation, clauses: list[_Clause]) -> tuple[str, list[_Clause]]:
    """Whoever a clause of its own calls on, as in `Morning, Noll!`, and the other clauses."""
    for n, each in enumerate(clauses):
        said = each.said
        while said[1:] and (size := grammar().opening(said[:-1], "hailing")):
            said = said[size:]
        kinds = ("person", "companion") if at.crawl.state.phase in HERO_TURN else ("companion",)
        found = listeners.addressee(at, said, *kinds)
        listed = n and not listeners.is_for_a_listener(at, clauses[0].said)
        ordering = n and any(other.kind is _Kind.DEED for other in clauses[:n])
        if found and not found[1] and not (listed or ordering) and said[0] not in ("him", "her"):
            rest = [*clauses[:n], *clauses[n + 1 :]]
            others = (listeners.addressee(at, c.said, "person", "companion") for c in rest)
            if not any(other and other[0] != found[0] for other in others):
                return " ".join(said), rest
    for n, each in enumerate(clauses):
        called = listeners.vocative(at, each.text)
        if called and called[0].id.startswith("person:") and each.kind is _Kind.QUESTION:
            put = each._replace(text=f"{' '.join(called[1])}?", said=called[1])
            return " ".join(words(called[0].name)), [*clauses[:n], put, *clauses[n + 1 :]]
    return "", clauses


def _heard(at: Situation, clauses: list[_Clause], listener: str) -> list[_Clause]:
    """Beside a deed, only a question or a writer's phrase is said. Other speech gets one answer."""
    if listener and not listeners.addressee(at, words(listener), "person"):
        first, *rest = _asked_for(at, clauses)
        if rest and has(first.said, "kind_words"):  # `good girl, Fly. Take the spear`
            return [first._replace(text=f"{listener}, {first.text}", gap="; "), *rest]
        return [first._replace(text=f"{listener}, {first.text}"), *rest]
    uttered = [each for each in clauses if each.kind is not _Kind.NOISE] or clauses
    deeds = [each for each in uttered[bool(listener) :] if _is_done(at, each)]
    promising = clauses[0].kind is _Kind.NOISE and awaited.takes_a_side(clauses[0].said)
    promising &= all(each.said[0] in ("i", "ill") for each in deeds)
    if at.crawl.state.replying and (promising or not deeds):
        uttered, deeds = clauses, []  # a yes is the answer
    speech = [each for each in uttered if each not in deeds]
    if deeds and any(each.kind is _Kind.OTHER for each in speech) and not listener:
        return _asked_for(at, clauses)
    if deeds:
        hedged = [c for c in speech if _matters(at, c, clauses, after_a_deed=c is not uttered[0])]
        if hedged:
            return clauses
        speech = [c for c in speech if c.kind is _Kind.QUESTION or listener or _topic(at, c)]
    said = _as_one(at, speech, listener) if speech else []
    return [*deeds, *said] if uttered[0] in deeds else [*said, *deeds]


def _topic(at: Situation, clause: _Clause) -> Command | None:
    if sentences.picks(at, clause.text) and (choice := pick(clause.text, at.choices)):
        return choice.order
    found = topics.raised(at, clause.said) if at.crawl.state.talking else []
    return found[0].order if found and clause.kind is _Kind.QUESTION else None


def _as_one(at: Situation, speech: list[_Clause], listener: str) -> list[_Clause]:
    """Each question that has a topic of its own is put. Failing that, all is one sentence."""
    asked = [each for each in speech if each.kind is _Kind.QUESTION]
    stated = " ".join(each.text.rstrip("!.") for each in speech if each not in asked)
    if asked and at.crawl.state.replying and awaited.takes_a_side(words(stated)):
        return [speech[0]._replace(text=_JOINING.sub("", stated), gap=". "), *asked]
    if not listener or _is_spoken_to(at, listener):
        topical = {_topic(at, each): each._replace(gap=". ") for each in reversed(speech)}
        if found := [each for topic, each in topical.items() if topic]:
            return found[::-1]
        if not speech[1:] and not listener:
            return speech
    if listener and len(asked) == len(speech) == 2:
        return [each._replace(text=f"{listener}, {each.text}", gap="; ") for each in asked]
    ordered = [*asked, *(each for each in speech if each not in asked)]
    text = _JOINING.sub("", " ".join(each.text.rstrip("?!.") for each in ordered))
    if not text.strip():
        return speech
    whom = listener or _spoken_to(at)
    return [ordered[0]._replace(text=f"{whom}, {text}{'?' * bool(asked)}", gap=". ")]


def _is_spoken_to(at: Situation, listener: str) -> bool:
    found = listeners.addressee(at, words(listener), "person")
    return bool(found and found[0].id == f"person:{at.crawl.state.talking}")


def _spoken_to(at: Situation) -> str:
    return " ".join(words(at.crawl.adventure.people[at.crawl.state.talking].title))


def _is_done(at: Situation, clause: _Clause) -> bool:
    """In a talk, `start from the beginning` is said, though it has a verb."""
    said = without_lead_in(clause.said)
    if clause.kind is not _Kind.DEED or listeners.is_statement(at, clause.text):
        return False
    if not sentences.is_a_deed(at, said, clause.text) or said[1:2] in (("me",), ("us",)):
        return False
    return sentences.picks(at, clause.text) or sentences.has_a_command(at, said)
