"""From a reading of a sentence to commands, by finding the things that it names."""

from collections import Counter
from collections.abc import Callable, Sequence

from rushlight.content.text import capital, listing
from rushlight.game.explore import rooms
from rushlight.game.items import holding
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.nouns import Noun, Words, noun, words
from rushlight.game.kernel.registry import Refused, Verb
from rushlight.game.time import light
from rushlight.language import hints, offers, paraphrase, senses, things
from rushlight.language.choosing import Answer, FirstOfAll, Meaning, Missing, Unclear
from rushlight.language.grammar import Reading, among, grammar
from rushlight.language.situation import MOST_ANSWERS, MOST_TRIALS, Situation, bare
from rushlight.language.things import EVERY, Wanted

Binder = Callable[[Situation, Reading], list[Command]]
BINDERS: dict[str, Binder] = {}
"""For the keys of the grammar that need more than a command's own nouns."""

_FIRST_WILL_DO = ("light", "swap", "first_aid")
_ASKS = {"travel": "where", "talk": "whom", "pass": "whom"}
MOST_ONE_BY_ONE = 99


def binder(*names: str) -> Callable[[Binder], Binder]:
    def register(handler: Binder) -> Binder:
        BINDERS.update(dict.fromkeys(names, handler))
        return handler

    return register


def bind(at: Situation, reading: Reading) -> list[Command]:
    """Empty if the reading means nothing under these rules, or in this place."""
    other = reading.other
    if reading.thing[-1:] == ("apart",):
        return []
    # In `take all from the chest but the rope`, the exception belongs to the first list.
    for n in range(1, len(other)):
        if reading.verb in among("several") and grammar().opening(other[n:], "except"):
            reading = reading._replace(thing=(*reading.thing, *other[n:]), other=other[:n])
            break
    return BINDERS.get(reading.verb, plainly)(at, reading)


def verb_for(at: Situation, name: str) -> Verb | None:
    """Refuses a verb that cannot be used at this prompt."""
    crawl = at.crawl
    verb = crawl.registry.verbs.get(name) or crawl.registry.verbs.get(
        grammar().otherwise.get(name, "")
    )
    if verb is None or verb.ordered or not (verb.words or verb.vouched):
        return None
    if crawl.state.phase not in verb.phases:
        raise hints.not_now(at, verb)
    return verb


def _particle_as_way(reading: Reading, nouns: Sequence[Noun]) -> Words:
    """`open up`, where the way up can be opened."""
    last = reading.fixed[-1]
    return (last,) if any(each.id == f"way:{last}" for each in nouns) else ()


def plainly(at: Situation, reading: Reading) -> list[Command]:
    verb = verb_for(at, reading.verb)
    if verb is None:
        return []
    if verb.text:
        return [verb.of("" if verb.aside else " ".join(reading.text or reading.thing))]
    if verb.nouns is None:
        return [verb.of()]
    nouns = verb.nouns(at.crawl)
    said = reading.thing or _particle_as_way(reading, nouns)
    if reading.other and verb.tools:
        return _with_a_tool(at, verb, reading._replace(thing=said), verb.tools(at.crawl))
    if not (things.core(said) or things.is_name(said, nouns) or "both" in said):
        said = ()  # `drop something` names nothing, and so is asked about
    if verb.name in among("several") and said:
        return several(at, verb, said, nouns)
    found = candidates(at, verb, said, nouns)
    return [one(at, verb, found, lambda each: verb.of(each.id), said)]


def _with_a_tool(at: Situation, verb: Verb, reading: Reading, kit: Sequence[Noun]) -> list[Command]:
    found = candidates(at, verb, reading.thing, verb.nouns(at.crawl) if verb.nouns else ())
    if (tools := things.find(at, reading.other, kit))[1:]:
        return [one(at, verb, tools, lambda tool: verb.of(found[0].id, tool.id))]
    if tools:
        return [one(at, verb, found, lambda each: verb.of(each.id, tools[0].id), reading.thing)]
    if verb.name == "cast":
        raise Refused(f"{capital(found[0].name)} cannot be cast at that.")
    if verb.name == "attack" and things.is_name(reading.other, offers.spells(at)):
        return plainly(at, Reading("cast", False, ("cast",), reading.other, reading.thing))
    if things.is_name(reading.other, at.of_kind("feature", "scenery", "person", "way")):
        return []
    if at.crawl.state.set_down:
        lying = noun(at.crawl.world.items[at.crawl.state.set_down[1]])
        if things.find(at, reading.other, [lying]):
            at.doubtful = True  # picking it up gives the enemy a chance
            raise FirstOfAll(holding.Hold(lying.id))
    raise _without_a_tool(at, verb.of(found[0].id), reading)


def _without_a_tool(at: Situation, plain: Command, reading: Reading) -> Refused:
    """A blow is offered as it stands, unless the words come nearer to some manoeuvre."""
    lacking = f"There is no '{' '.join(things.core(reading.other))[:40]}' at hand."
    near = paraphrase.nearest(at, (*reading.thing, *reading.other))
    if plain.tag == "attack" and not near and at.works(plain):
        return at.confirm(Meaning([plain]), f"{lacking} {hints.COULD}")
    return Refused(lacking)


def candidates(at: Situation, verb: Verb, said: Words, nouns: Sequence[Noun]) -> list[Noun]:
    if things.core(said) or any(each.name == " ".join(said) for each in nouns):
        # A tool that is not at hand is not to be passed over.
        cut = not (verb.tools and {"with", "at", "on", "using"} & set(said[1:]))
        if found := things.find(at, said, nouns, cut=cut):
            return found
        raise hints.missing(at, verb, said)
    kinds = list({each.kin or each.id: each for each in reversed(nouns)}.values())[::-1]
    if not kinds:
        raise Missing(f"There is nothing to {verb.words[0]} here{_dark(at)}.")
    return kinds[:1] if verb.name in _FIRST_WILL_DO else kinds


def one(
    at: Situation,
    verb: Verb,
    found: Sequence[Noun],
    make: Callable[[Noun], Command],
    said: Words = ("named",),
    question: str = "",
) -> Command:
    """The command for the one noun meant. Only those for which it would work are asked about."""
    if len(found) == 1:
        return make(found[0])
    answers = workable(at, found, lambda each: [make(each)], named=bool(said))
    if len(answers) == 1 and said:
        at.loose = True
        return answers[0].meaning.commands[0]
    if not answers and said:
        return make(found[0])
    word = verb.words[0]
    if not answers:
        raise Missing(f"There is nothing that you can {word} just now.")
    usual = "Which do you mean" if said else f"{word} {_ASKS.get(verb.name, 'what')}"
    raise which(answers, question or usual)


def workable(
    at: Situation, found: Sequence[Noun], make: Callable[[Noun], list[Command]], *, named: bool
) -> list[Answer]:
    answers: list[Answer] = []
    trials = MOST_TRIALS
    for each in found:
        if not named and each.id.startswith("scenery:"):
            continue
        commands = make(each)
        if at.choice_for(commands[0]) or ((trials := trials - 1) >= 0 and at.works(*commands)):
            answers.append(at.answer(Meaning(commands), each))
        if len(answers) == MOST_ANSWERS:
            break
    return answers


def which(answers: list[Answer], question: str) -> Unclear:
    """Things of one name are told apart by their direction, or failing that by number."""
    names = [each.noun.name for each in answers]
    told = []
    for n, (each, name) in enumerate(zip(answers, names, strict=True), 1):
        mark = bare(each.noun.id) if each.noun.id.startswith("way:") else n
        told.append(name if names.count(name) == 1 else f"{name} ({mark})")
    return Unclear(f"{capital(question)}: {listing(told, 'or')}?", answers)


def several(
    at: Situation, verb: Verb, said: Words, nouns: Sequence[Noun], only: Sequence[str] | None = None
) -> list[Command]:
    """A list. Every entry is found before any command is given."""
    stock = _stock(at, verb, nouns, only)
    entries, exceptions = things.wanted(said, nouns)
    spared = {each.id for entry in exceptions for each in _spared(at, verb, entry, nouns)}
    counts: dict[str, int] = {}
    open_question: tuple[list[Noun], int] | None = None
    for entry in entries:
        plural = entry.said[:1] in (("them",), ("those",), ("these",))
        found = candidates(at, verb, entry.said, nouns) if entry.said else list(nouns)
        if entry.number == 1 and verb.name in ("take", "drop") and entry.said and not found[1:]:
            head = (things.core(entry.said) or entry.said)[-1]
            every = _is_plural(head, found[0]) or (
                verb.name == "take" and head in among("uncounted")
            )
            plural |= every and entry.said[0] != "of"
        if entry.number == EVERY or plural:
            counts |= {each.id: stock[each.id] for each in found if stock[each.id]}
        elif len(found) == 1:
            counts[found[0].id] = counts.get(found[0].id, 0) + entry.number
        elif open_question:
            raise hints.say_which(found)
        else:
            open_question = found, entry.number
    counts = {id: count for id, count in counts.items() if id not in spared}
    at.doubtful |= "both" in said and len(counts) > 2
    if open_question:
        found = [each for each in open_question[0] if each.id not in spared] or open_question[0]
        return _settle(at, verb, found, open_question[1], counts, stock)
    if not counts:
        raise Refused(f"There is nothing {'else ' if spared else ''}to {verb.words[0]}{_dark(at)}.")
    return _counted(at, verb, counts, stock)


def _is_plural(word: str, thing: Noun) -> bool:
    """`the torches` is all of them, but `the boots` is one pair."""
    name = words(thing.name)
    return word not in name and any(word in (f"{each}s", f"{each}es") for each in name)


def _settle(
    at: Situation,
    verb: Verb,
    found: list[Noun],
    number: int,
    rest: dict[str, int],
    stock: Counter[str],
) -> list[Command]:
    def make(each: Noun) -> list[Command]:
        return _counted(at, verb, {each.id: number, **rest}, stock)

    enough = [each for each in found if verb.name == "buy" or stock[each.id] >= number]
    answers = workable(at, enough, make, named=True)
    if answers[1:]:
        raise which(answers, "Which do you mean")
    at.loose = True
    return list(answers[0].meaning.commands) if answers else make(found[0])


def _spared(at: Situation, verb: Verb, entry: Wanted, nouns: Sequence[Noun]) -> list[Noun]:
    """An exception need not be something that the verb could act on, but it must be something."""
    found = things.find(at, entry.said, nouns)
    if not found and entry.said[1:] and senses.deed(entry.said)[1]:
        at.doubtful = True  # `but keep away from the stool` is a manner, and no thing
    elif not found and not things.find(at, entry.said, at.sight):
        raise hints.missing(at, verb, entry.said or ("but",))
    return found


def _stock(
    at: Situation, verb: Verb, nouns: Sequence[Noun], only: Sequence[str] | None
) -> Counter[str]:
    if verb.name == "take":
        return Counter(rooms.within_reach(at.crawl) if only is None else only)
    if verb.name in ("drop", "sell"):
        return Counter(at.crawl.state.items)
    return Counter(each.id for each in nouns if not each.id.startswith("scenery:"))


def _counted(
    at: Situation, verb: Verb, counts: dict[str, int], stock: Counter[str]
) -> list[Command]:
    commands: list[Command] = []
    # With enemies at hand each thing handled gives them a chance, so each is a command.
    at_once = "count" in verb.command.__struct_fields__ and not at.crawl.state.stance
    for id, count in counts.items():
        if verb.name in ("take", "drop", "sell") and count > max(stock[id], 1):
            few = at.crawl.world.items[id].some(stock[id])
            raise Refused(f"You {'see' if verb.name == 'take' else 'have'} only {few}.")
        if at_once:
            commands.append(verb.of(id, count))
        else:
            commands += [verb.of(id)] * min(count, MOST_ONE_BY_ONE)
    return commands


def _dark(at: Situation) -> str:
    return " that you can find in the dark" if light.is_dark(at.crawl) else ""
