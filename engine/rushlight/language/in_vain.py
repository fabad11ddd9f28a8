"""A line that came to no deed: an answer in the fiction, and the nearest deed to offer."""

from rushlight.game.aids import gestures, mentions
from rushlight.game.encounter import foes
from rushlight.game.explore import rooms, travel
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.time import light
from rushlight.language import (
    hints,
    improvisations,
    keywords,
    offers,
    paraphrase,
    remarks,
    senses,
    things,
    ways,
)
from rushlight.language.choosing import Astray, InVain, Meaning, Missing, NotUnderstood, Unclear
from rushlight.language.grammar import among, content, has, is_verb, without_lead_in
from rushlight.language.situation import Situation, bare

_OPENINGS = ("talk", "examine", "open")
_INSTEAD = {"breather": ("first_aid", "rest"), "campfire": ("light", "rest")}


def answer(at: Situation, whole: Words, refused: Refused, stock: Meaning | None) -> Meaning:
    """A known verb or a passing remark is answered in the fiction, with the nearest deed."""
    said = without_lead_in(whole)
    sorts, size = senses.deed(said)
    lost = isinstance(refused, NotUnderstood) or (size == len(said) > 1 and "go" not in sorts)
    if at.crawl.state.phase == "fight":
        if lost and not among("defending").isdisjoint(sorts):
            return _on_guard(at, said)
        _ask_if_attacking(at, said, lost=lost)
    at.doubtful = False
    found = things.anything(at, said[size:]) if size else []
    thing = things.as_typed(said[size:], found[0]).id if found and not at.doubtful else ""
    placed = bool(said[size:]) and said[size] in among("prepositions")
    astray = isinstance(refused, Astray)
    going = astray or "go" in sorts or "cross" in sorts[:1]
    going |= said[0] in among("walking") and placed
    stock = None if astray else stock
    toward = not astray or has(said[size:], "toward") or has(said[size:][:1], "inward")
    if going and placed and thing and toward and not thing.startswith("way:"):
        stock = _going_up_to(at, said, thing, into=said[size] in among("inward"))
    near = nearest_deed(at, said, thing, "approach" if going else "")
    near = near or (None if stock else _by_keywords(at, said, lost=lost, placed=bool(thing)))
    if (
        going
        and stock
        and not near
        and has(said, "farther")
        and thing.startswith((gestures.PROSE, "scenery:"))
    ):
        fresh = _untrodden(at, ways.on_offer(at))
        near = fresh[0] if len(fresh) == 1 else None  # a sound or a light may be further on
    if stock and (lost or going or said[0] in ("move", "give")):
        return hints.with_offer(stock, near)
    if lost and (spoken := _as_speech(at, whole, near)):
        return spoken
    if lost:
        refused = _in_the_fiction(at, whole, "" if placed else thing, near) or refused
    if near:
        likely = near.order.tag in ("go", "attack", "take") and not isinstance(refused, Missing)
        told = isinstance(refused, InVain | Missing) and not (likely or astray)
        told &= isinstance(refused, InVain) or not offers.has_the_object(said, near)
        raise at.confirm(Meaning([near.order]), f"{refused} {hints.COULD}" if told else "")
    if going and not lost and content(said[1:]):
        ask_the_way(at, said, str(refused))
    if lost and (at.crawl.state.phase == "fight" or not size):
        _ask_what_is_answered(at, refused, said)
    raise refused


def _in_the_fiction(at: Situation, whole: Words, thing: str, near: Choice | None) -> InVain | None:
    said = without_lead_in(whole)
    if size := senses.deed(said)[1] or int(is_verb(said[0], at.crawl.registry)):
        direct = thing if size == 1 and said[0] not in among("light_verbs") else ""
        verb = senses.base(said[0]) or said[0]
        advice = "" if near else hints.to_improvise(at, said)
        return InVain(gestures.answer(at.crawl, "attempt", direct, verb) + advice)
    return InVain(gestures.answer(at.crawl, "muse")) if _is_a_remark(at, whole) else None


def _is_a_remark(at: Situation, whole: Words) -> bool:
    said = without_lead_in(whole)
    english = said != whole or senses.is_english(said, at.names) or has(said[:2], "coaxing")
    return english and not senses.deed(said)[1]


def _as_speech(at: Situation, whole: Words, near: Choice | None) -> Meaning | None:
    """`hang on, Pim` and `come with me` have verbs, but are said."""
    said = without_lead_in(whole)
    if spoken := remarks.by_name(at, said):
        return hints.with_offer(spoken, near)
    aloud = _is_a_remark(at, whole) or ("me" in said and not near)
    return remarks.aside(at, whole) if aloud else None


def nearest_deed(at: Situation, said: Words, thing: str, verb: str = "") -> Choice | None:
    """The one deed that has most to do with the words, to offer beside an answer that is none."""
    found = [each.choice for each in paraphrase.nearest(at, said)]
    if not found and verb in _INSTEAD:
        found = [c for tag in _INSTEAD[verb] for c in at.listed if c.order.tag == tag][:1]
    if verb == "fill" and bare(thing) in light.in_hand(at.crawl):
        fresh = at.crawl.registry.verbs["swap"].of(bare(thing))
        return at.answer(Meaning([fresh])).choice if at.works(fresh) else None
    if verb == "ajar":
        return at.answer(Meaning([travel.Go(bare(thing))])).choice
    if not found and verb in among("loosening") and thing.startswith("item:"):
        found = [c for c in at.listed if c.order.ids[:2] == ("take", bare(thing))]
    if not found and verb != "knock" and (tampering := improvisations.at_lock(at, said)):
        return at.answer(tampering).choice
    if not found and verb in ("approach", "wave", "wake", "thank", "enter"):
        about = (thing, bare(thing))
        found = [c for c in at.listed if c.order.tag in _OPENINGS and c.order.ids[1] in about][:1]
    if not found and not thing.startswith("item:"):
        headings = ways.led_to(at, said) or ways.likely(at, said)
        found += filter(None, (at.choice_for(travel.Go(each)) for each in headings))
    purpose = said[said.index("to") + 1 :] if "to" in said[1:-1] else ()
    if not found and "search" in senses.deed(purpose or ("",))[0]:
        found = [choice for choice in at.listed if choice.order.tag == "search"]
    if not found and light.is_dark(at.crawl) and content(said[1:]) and not _is_a_blow(at, said):
        found = [choice for choice in at.listed if choice.order.tag == "light"][:1]
    return found[0] if len(found) == 1 else None


def _is_a_blow(at: Situation, said: Words) -> bool:
    return at.crawl.state.phase == "fight" and "attack" in senses.deed(said)[0]


def _by_keywords(at: Situation, said: Words, *, lost: bool, placed: bool) -> Choice | None:
    pointer = keywords.nearest(at, said)
    if not pointer or not (lost or pointer.verb):
        return None
    anywhere = not pointer.named and pointer.choice.order.tag == "go"
    return None if anywhere and (placed or not lost) else pointer.choice


def _ask_what_is_answered(at: Situation, refused: Refused, said: Words) -> None:
    """A deed may be meant for a move, and other words for a riddle, which is then put."""
    if senses.deed(said)[1]:
        ask_for_an_answer(at, str(refused))
        return
    riddles = [c for c in at.listed if (action := offers.action_of(at, c)) and action.answers]
    action = offers.action_of(at, riddles[0]) if len(riddles) == 1 else None
    if action and (
        said[0] in among("subjects")
        or any(at.told_stems.issuperset(map(stem, each)) for each in (said, words(action.question)))
    ):
        raise at.confirm(Meaning([riddles[0].order]), "To give an answer, do this first:")


def _on_guard(at: Situation, said: Words) -> Meaning:
    if near_at_hand := paraphrase.nearest(at, said):
        return paraphrase.offer(at, said, near_at_hand)
    ask_for_an_answer(at, "")
    raise InVain(gestures.answer(at.crawl, "ready"))


def _ask_if_attacking(at: Situation, said: Words, *, lost: bool) -> None:
    """An unknown verb with an enemy after it is most likely a blow, and so is the converse."""
    sorts, size = senses.deed(said)
    blows: list[Command] = []
    if lost and not (size or said[0] in at.names) and content(said[:1]):
        found = things.find(at, said[1:], at.of_kind("foe"))
        blows = [at.crawl.registry.verbs["attack"].of(bare(each.id)) for each in found]
    elif not lost and sorts[:1] == ["attack"] and not things.anything(at, said[size:]):
        known = any(map(senses.other_names, things.core(said[size:])))
        blows = [c.order for c in at.listed if c.order.tag == "attack" and not known]
    if blows and at.works(blows[0]):
        raise at.confirm(Meaning(blows[:1]))


def ask_if_a_blow(at: Situation, said: Words) -> None:
    """A weapon and a part of the enemy make one, with any verb: `bury my axe in its head`."""
    attack, hostile = at.crawl.registry.verbs["attack"], foes.hostile(at.crawl)
    if (
        at.crawl.state.phase != "fight"
        or not attack.tools
        or among("third_person").isdisjoint(said)
    ):
        return
    named = (things.find(at, (word,), attack.tools(at.crawl)) for word in content(said)[1:8])
    weapon = next((found[0].id for found in named if found), "")
    if weapon and hostile and at.works(blow := attack.of(hostile[0].key, weapon)):
        raise at.confirm(Meaning([blow]))


def _going_up_to(at: Situation, said: Words, thing: str, *, into: bool) -> Meaning:
    if into and thing.startswith((gestures.PROSE, "scenery:")):
        ask_for_its_keeper(at, thing)
        ask_the_way(at, said, gestures.answer(at.crawl, "astray", thing))
    return Meaning([gestures.Gesture("approach", thing)])


def ask_for_an_answer(at: Situation, lead: str) -> None:
    """With a move foretold, a deed that is none of its answers was most likely meant as one."""
    answers = [choice for choice in at.listed if choice.order.tag == "answer_move"]
    if len(answers) == 1:
        lead = f"{lead} To foil what is coming, you could do this:".strip()
        raise at.confirm(Meaning([answers[0].order]), lead)
    if answers:
        raise at.among("To foil what is coming, which will you do:", answers, lead)


def ask_for_its_keeper(at: Situation, thing: str) -> None:
    """A shop that is only scenery is entered by speaking to whomever its text names."""
    texts = (each.text for each in rooms.scenery(at.crawl) if f"scenery:{each.id}" == thing)
    told = {word for text in texts for word in words(" ".join(mentions.written(at.crawl, text)))}
    for person in at.of_kind("person"):
        talk = at.crawl.registry.verbs["talk"].of(bare(person.id))
        if words(person.name)[-1] in told and at.choice_for(talk):
            raise at.confirm(Meaning([talk]))


def _untrodden(at: Situation, going: list[Choice]) -> list[Choice]:
    known = at.crawl.place.ways
    return [each for each in going if known[each.order.ids[1]].to not in at.crawl.state.visits]


def ask_the_way(at: Situation, said: Words, lead: str = "") -> None:
    choices = ways.on_offer(at)
    headings = ways.likely(at, said)
    likely = [c for c in choices if c.order.ids[1] in headings]
    if len(headings) == 1 and not likely and (barred := at.refusal([travel.Go(headings[0])])):
        raise barred
    if not likely and among("backward").isdisjoint(said):
        likely = _untrodden(at, choices)
    likely = likely or choices
    if len(likely) == 1:
        raise at.confirm(Meaning([likely[0].order]), f"{lead} You could go this way:".strip())
    if likely:
        answers = [at.answer(Meaning([each.order]), ways.noun_of(at, each)) for each in likely]
        raise Unclear(hints.go_where(likely), answers, lead)
