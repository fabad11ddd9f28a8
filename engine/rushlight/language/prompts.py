"""Own words at a prompt that takes only its choices: a reaction, stakes, or dice that are down."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.kernel.state import Peril
from rushlight.game.rolls.challenges import letters
from rushlight.language import hints, offers, paraphrase, senses, things
from rushlight.language.choosing import Meaning, NotUnderstood
from rushlight.language.grammar import among, content, grammar, has, is_adverb, without_lead_in
from rushlight.language.situation import Situation

DICE_DOWN = ("assigning", "resisting")
# A list of words.toml, and words of the commands that it points to. The first that fits is used.
_CUES = (
    ("hitting_back", ("riposte", "parry")),
    ("backing_out", ("back",)),
    ("going_ahead", ("roll",)),
    ("helping", ("assist", "help")),
    ("more_dice", ("push",)),
    ("shrugging_off", ("accept",)),
    ("putting_up", ("accept",)),
    ("resisting", ("resist",)),
    ("fasting", ("nothing",)),
    ("shielding", ("block", "parry")),
    ("ducking", ("dodge",)),
    ("fending", ("parry",)),
    ("luck", ("push",)),
)
_CAN_BE_LEFT = ("stakes", "resting", "town")


def instead_of(at: Situation, said: Words, refused: Refused) -> Meaning:
    """Where the player can back out to do something else, only a near match keeps them there."""
    crawl, phase = at.crawl, at.crawl.state.phase
    if phase in ("creation", "answering", "ended"):
        raise refused
    if choice := _pointed_to(at, said):
        raise at.confirm(Meaning([choice.order]), hints.MAYBE if content(said)[3:] else "")
    found, free = paraphrase.nearest(at, said), phase in _CAN_BE_LEFT
    not_now = hints.not_now(at, crawl.registry.verbs["try"])
    default = next((each for each in at.listed if each.default), None)
    deed = isinstance(refused, hints.NotNow) or (senses.deed(said)[1] and not found)
    # To tell how the hero struggles is to resist.
    resisting = next((each for each in at.listed if "yes" in each.phrases), None)
    if phase == "resisting" and resisting and deed and not _is_moving_on(said):
        raise at.confirm(Meaning([resisting.order]))
    if phase in DICE_DOWN and default and deed:
        settled = Meaning([default.order], then=" ".join(said))
        raise at.confirm(settled, "The dice are down, and come first. You could go on after this:")
    if found and (found[0].strong or (not free and (found[0].score > 0.5 or found[0].verb))):
        aside = found[0].stray and not (found[0].named or found[0].verb > 0.5 or free)
        wording = crawl.rules.wording.not_now(crawl, crawl.registry.verbs["try"])
        return paraphrase.offer(at, said, found, f"{wording} {hints.COULD}" if aside else "")
    forced = phase in ("stakes", "dying") and all(each.command != "back" for each in at.listed)
    if forced and default and (deed or senses.deed(said)[1]):
        raise at.confirm(Meaning([default.order]), "First there is this.")
    if isinstance(refused, NotUnderstood) and not free and senses.is_english(said, at.names):
        if phase in DICE_DOWN and at.listed[1:]:
            raise at.among("Which will you have:", at.listed, "The dice are down.")
        raise not_now
    raise refused


def yes_or_no(at: Situation, text: str) -> Choice | None:
    return _declined(at, text) or _agreed(at, text)


def _declined(at: Situation, text: str) -> Choice | None:
    """`nah` and `no, keep it` let the dice stand, and spend nothing."""
    if at.crawl.state.phase != "resisting" or text.endswith("?"):
        return None
    said = words(text[:80])
    rest = without_lead_in(said[grammar().opening(said, "no") :])
    shrugged = rest != said and has(said, "shrugging_off") and not has(rest, "resisting")
    if offers.is_hedged(said):
        return None  # `I'll take the hit, but not the pursuit`
    letting = not among("letting_be").isdisjoint((" ".join(rest), " ".join(said)))
    # After `no,` whatever follows is the reason, unless it speaks of resisting after all.
    excused = re.match(r"(?i)(?:no|nah|nope)(?:[,.!]| i\b)", text) and not _picks_a_way(rest)
    if not said or (rest and not (letting or shrugged or excused)):
        return None
    spending = {*among("resisting"), "armour", "reroll"}
    free = (each for each in at.listed if spending.isdisjoint(each.command.split()))
    return next((each for each in at.listed if "no" in each.phrases), None) or next(free, None)


def _picks_a_way(said: Words) -> bool:
    saving = has(said, "saving")
    paying = not (among("resisting") | {"armour", "armor"}).isdisjoint(said) and not saving
    going_on = any(word.isdigit() or word in ("then", "and") for word in said)
    return paying or going_on or saves_someone(said)


def saves_someone(said: Words) -> bool:
    """`save the dog` is not like `save my luck`."""
    saved = [after for word, after in pairwise(said) if word == "save"]
    return bool({"him", "her"}.intersection(saved) or set(content(saved)) - among("kept_back"))


def _agreed(at: Situation, text: str) -> Choice | None:
    """Any way of saying yes will do for a choice that `yes` does."""
    said = words(text[:200])
    told = at.crawl.state.phase == "resisting" and _only_tells_how(said)
    if not (told or " ".join(said) in among("yes") - among("whichever")) or text.endswith("?"):
        return None
    return next((each for each in at.listed if "yes" in each.phrases), None)


def _only_tells_how(said: Words) -> bool:
    """`yes, I grab the rope and hang on` picks no threat, and no way of paying."""
    picking = among("by_letter") - {"and"} | among("negations") | among("bearing") | among("hedges")
    plain = picking.isdisjoint(said) and all(len(word) > 1 or word == "i" for word in said)
    return bool(said[2:]) and said[0] in among("plain_yes") and plain and not has(said, "numbers")


def mind_the_push(at: Situation, line: str) -> None:
    """In `swing at it, pushing myself` the blow must not be struck without the push."""
    said = words(line[:200]) if at.crawl.state.phase == "fight" else ("",)
    pushes = [each for each in at.listed if each.command == "push"] if has(said, "pushing") else []
    if pushes and senses.deed(without_lead_in(said))[0][:1] == ["attack"]:
        raise at.confirm(Meaning([pushes[0].order]))


def before_resting(at: Situation, said: Words) -> None:
    """`sleep without eating` starts like the choice that it turns down."""
    if grammar().opening(without_lead_in(said or ("",)), "retracting"):
        raise at.confirm(Meaning([each.order for each in at.listed if each.command == "back"]))
    if (has(said, "fasting") or has(said, "backing_out")) and (choice := _pointed_to(at, said)):
        raise at.confirm(Meaning([choice.order]))
    titled = [c for c in at.listed if said[1:] and words(c.label.partition(":")[0]) == said[-1:]]
    if titled and not titled[0].default and not has(said, "negations"):
        raise at.confirm(Meaning([titled[0].order]))  # `we'll have a feast`
    default = next((each for each in at.listed if each.default), None)
    plain = without_lead_in(said or ("",))
    bedtime = bool({"rest", "eat"}.intersection(senses.deed(plain)[0])) or "rest" in plain[1:2]
    bedtime |= senses.deed(plain[-1:])[0] == ["rest"]
    bedtime |= plain[0] in ("have", "with") and any(
        "provision" in senses.other_names(w) for w in plain[:3]
    )
    # `eat something` has the one word that counts of `eat nothing`.
    rivals = [c for c in at.listed if "nothing" in said or "nothing" not in c.command.split()]
    own = bedtime and any(each.clear and each.whole for each in offers.best(at, plain, rivals))
    if default and bedtime and not own and not has(said, "negations"):
        raise at.confirm(Meaning([default.order]))


def by_place(at: Situation, said: Words) -> Choice | None:
    """`the second one`, `option 2`."""
    shown = [each for each in at.choices if each.listed]
    ordinals, kept = grammar().lists["ordinals"], [w for w in said if w not in among("picking")]
    if len(kept) != 1 or not (kept[0] in ordinals or kept[0] in set("123456789")):
        return None
    n = ordinals.index(kept[0]) if kept[0] in ordinals else int(kept[0]) - 1
    return shown[n] if n < len(shown) else None


def _pointed_to(at: Situation, said: Words) -> Choice | None:
    """By its place, by `whatever is best`, or by a word that only one label has."""
    if choice := by_place(at, said):
        return choice
    shown = [each for each in at.choices if each.listed]
    own = [each for each in shown if each.command in said]
    if len(own) == 1 and at.crawl.state.phase in DICE_DOWN:
        return own[0] if among("negations").isdisjoint(said) else None
    if "yes" in said and (agreeing := [each for each in shown if "yes" in each.phrases]):
        return agreeing[0]
    if said == ("go",) or not among("whichever").isdisjoint(said):
        return next((each for each in shown if each.default), None)
    return cued(at, said) or _by_companion(at, said, shown)


def _by_companion(at: Situation, said: Words, shown: Sequence[Choice]) -> Choice | None:
    """With a roll on the table, `the dog, then` asks for its help."""
    friends = things.find(at, tuple(content(said))[-1:], at.of_kind("companion"))
    name = words(friends[0].name)[-1] if len(friends) == 1 else ""
    found = [each for each in shown if name in words(each.label)]
    return found[0] if found and at.crawl.state.phase == "stakes" else None


def cued(at: Situation, said: Words) -> Choice | None:
    """By a word that goes with one sort of choice, as `shield` goes with blocking."""
    for name, commands in _CUES:
        for command in commands if has(said, name) else ():
            if found := [each for each in at.listed if command in each.command.split()]:
                return found[0]
    return None


def settle(at: Situation, said: Words) -> None:
    """Offers the outcome that the words point to, if they point to one."""
    challenge = at.crawl.state.challenge
    outcomes = [each for each in at.listed if each.lands]
    if not challenge:
        return
    begun = said[1:] and any(words(each.label)[: len(said)] == said for each in outcomes)
    if begun or _is_moving_on(said):
        return
    alone = len(said) == 1 and said[0] in "abcdef" and at.crawl.state.phase == "assigning"
    if set(said) <= {*among("by_letter"), "both", *"abcdef0123456"} and not alone:
        return
    _mind_the_count(at, said, outcomes)
    named = [_named(at, word, challenge.perils) for word in said]
    if meaning := _placed(at, said, named, len(challenge.perils)):
        raise at.confirm(meaning)
    spared = _spared(said, named, len(challenge.perils))
    armour = not senses.other_names("armour").isdisjoint(map(stem, said))
    if not (spared or armour):
        borne = has(said, "bearing") and any(named) and among("resisting").isdisjoint(said)
        if borne and (free := next((each for each in outcomes if each.default), None)):
            raise at.confirm(Meaning([free.order]))
        return
    paying = not among("resisting").isdisjoint(said) or at.crawl.state.phase == "resisting"
    fitting = [
        each
        for each in outcomes
        if ("armour" in each.command) == armour and (paying or not each.luck)
    ]
    if fitting:
        best = min(fitting, key=lambda each: _cost(each, spared))
        raise at.confirm(Meaning([best.order]))


def _is_moving_on(said: Words) -> bool:
    first = senses.deed(without_lead_in(said))[0][:1]
    return first in (["attack"], ["shoot"], ["go"], ["flee"], ["examine"], ["search"])


def _mind_the_count(at: Situation, said: Words, outcomes: Sequence[Choice]) -> None:
    """`spend 3 luck` is never taken for spending 1."""
    paid, numbers = [each for each in outcomes if each.luck], grammar().lists["numbers"]
    counts = [
        int(word) if word.isdecimal() else numbers.index(word) + 1
        for word, after in pairwise("two" if each == "both" else each for each in (*said, ""))
        if after in ("luck", "points", "point") or (said[0] in ("spend", word) and not after)
        if word in numbers or word in set("123456789")
    ]
    if not (paid and counts):
        return
    nearest = min(paid, key=lambda each: (abs(each.luck - counts[0]), -each.luck))
    if words(nearest.label)[: len(said)] == said:
        return
    lead = "" if nearest.luck == counts[0] else "That much Luck cannot be spent on this."
    raise at.confirm(Meaning([nearest.order]), lead and f"{lead} {hints.COULD}")


def _cost(choice: Choice, spared: set[int]) -> tuple[int, bool, int]:
    levels = choice.lands.levels if choice.lands else ()
    fails = not (choice.lands and choice.lands.success)
    return sum(levels[n] for n in spared if n < len(levels)), fails, len(choice.command)


def _named(at: Situation, word: str, perils: Sequence[Peril]) -> set[int]:
    """The threats that the word could mean."""
    if len(word) == 1 and word in (marks := letters(tuple(perils)).lower()):
        return {marks.index(word)}
    stems = {*map(stem, senses.forms(word)), word.removesuffix("y"), *senses.other_names(word)}
    found = set()
    for n, peril in enumerate(perils if content((word,)) else ()):
        clock = at.crawl.adventure.clocks.get(peril.tick)
        text = f"{peril.text} {peril.condition} {clock.name if clock else ''}"
        kinds = (("harms", peril.harm), ("delays", peril.tick), ("failures", peril.fail))
        if stems.intersection(map(stem, words(text))) or any(
            holds and word in among(kind) for kind, holds in kinds
        ):
            found.add(n)
    return found


def _spared(said: Words, named: Sequence[set[int]], count: int) -> set[int]:
    """In `I would rather be hurt than lose time`, the time."""
    sides: dict[bool, set[int]] = {True: set(), False: set()}
    bearing, denied = False, (among("negations") - {"no"}).intersection(said[:2])
    for word, perils in zip(said, named, strict=True):
        if word in among("bearing") or word in among("sparing") | among("resisting"):
            bearing = word in among("bearing") and not denied
        else:
            sides[bearing] |= perils
    return sides[False] or (set(range(count)) - sides[True] if sides[True] else set())


def _placed(at: Situation, said: Words, named: Sequence[set[int]], count: int) -> Meaning | None:
    """`put the 4 on the noise`. The best of the other dice go to the other threats."""
    roll, assign = at.crawl.state.roll, at.crawl.registry.verbs.get("assign")
    if not (roll and assign) or not among("resisting").isdisjoint(said):
        return None
    free, placed, die = sorted(roll.dice, reverse=True), {}, 0
    numbers = {name: n for n, name in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
    for word, perils in zip(said, named, strict=True):
        if word in numbers or word in set("123456"):
            die = numbers.get(word) or int(word)
        elif die in free and len(perils) == 1 and min(perils) not in placed:
            free.remove(die)
            placed[min(perils)], die = die, 0
    dice = [placed.get(n) or (free.pop(0) if free else 0) for n in range(count)]
    command = assign.of(" ".join(map(str, dice)))
    return Meaning([command]) if placed and at.works(command) else None


def restates(at: Situation, said: Words) -> bool:
    """Whether the player names again the attempt whose stakes are before them."""
    state = at.crawl.state
    title = words(state.challenge.title) if state.challenge and state.phase == "stakes" else ()
    return said[:1] == title[:1] and all(word in title or is_adverb(word) for word in said)
