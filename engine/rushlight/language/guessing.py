"""A second reading, for a deed that the grammar refused or gave only a stock answer.

Nothing that it finds is done unasked, unless that costs nothing or is a choice in its own words.
"""

from rushlight.game.aids import bearings, gestures
from rushlight.game.explore import looking, rooms, searching, travel
from rushlight.game.items import handing
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.language import (
    conversation,
    enemies,
    enquiries,
    hints,
    improvisations,
    in_vain,
    keywords,
    offers,
    paraphrase,
    prompts,
    prose,
    remarks,
    rewording,
    senses,
    topics,
    ways,
)
from rushlight.language.choosing import Meaning, Missing, NotUnderstood, Unclear
from rushlight.language.grammar import among, content, grammar, has, without_lead_in
from rushlight.language.offers import MANOEUVRES
from rushlight.language.situation import Situation, Understand, bare, gist

_NO_DEED = ("refrain", "save", "restart", "yes")
_PLAIN = ("take", "drop", "buy", "sell", "travel", "talk")
_SPEECH = ("say", "shout", "thank", "curse", "yes", "pet", "think")
_SCENIC = (gestures.PROSE, "scenery:", "feature:")
_WRITTEN = (*MANOEUVRES, "act")


def reconsidered(at: Situation, whole: Words, meaning: Meaning) -> Meaning:
    """The grammar's meaning, unless it passed over words that point to something on offer."""
    said = without_lead_in(whole)
    first = meaning.commands[0] if meaning.commands and not meaning.then else None
    if first is None or at.crawl.state.phase not in HERO_TURN or first.tag in _WRITTEN:
        return meaning
    if isinstance(first, gestures.Gesture):
        if first.verb == "yes" and at.crawl.state.talking:
            return remarks.assent(at, whole)
        return meaning if first.verb in _NO_DEED else _after_stock(at, whole, meaning, first)
    if isinstance(first, bearings.Peek) and (
        said[-1] in among("hereabouts") | {"upstairs", "downstairs"} or said[0] in ("see", "check")
    ):
        # To look round the east side, one must go there.
        there = (each for each in ways.on_offer(at) if each.order.ids[1] == first.heading)
        return hints.with_offer(meaning, next(there, None))
    if isinstance(first, looking.Examine) and has(whole, "hiding_places"):
        opening = ("open", bare(first.what))
        return hints.with_offer(
            meaning, next((c for c in at.listed if c.order.ids == opening), None)
        )
    if at.crawl.registry.verbs[first.tag].aside or not said[1:]:
        return meaning
    loose = at.loose or at.crawl.state.phase == "fight"
    if isinstance(meaning.commands[-1], handing.Hand):
        first = meaning.commands[-1]
    unsure = first.tag not in _PLAIN and not at.choice_for(first)
    if unsure and (refused := at.refusal(meaning.commands)):
        return _after_failure(at, said, first, refused) or meaning
    found = paraphrase.nearest(at, said) if loose else []
    going = isinstance(first, travel.Go) and at.loose and not ways.heading(said[-1:])
    found = [each for each in found if each.choice.order.tag in _WRITTEN]
    if (
        found
        and isinstance(first, handing.Hand)
        and first.taking(at.crawl) == found[0].choice.order
    ):
        return meaning
    onto = first.tag == "attack" and not enemies.OVERBOARD.isdisjoint(said[2:])
    placed = onto and found and found[0].named  # `kick him into the vat`
    rival = found and found[0].is_rival and _is_rival(at, said, first, found[0])
    going = going and not any(len(word) > 3 and ways.heading((word,)) for word in said)
    if rival or placed or (going and found and (found[0].strong or found[0].named)):
        if not at.works(*meaning.commands):
            return paraphrase.offer(at, said, found)
        both = [at.answer(Meaning([found[0].choice.order])), at.answer(meaning)]
        raise Unclear(f"Which do you mean: {' or '.join(gist(a.choice) for a in both)}?", both)
    return meaning


def _is_rival(at: Situation, said: Words, plain: Command, other: paraphrase.Likeness) -> bool:
    """Not by a verb of some later clause, nor without the thing or bearing that is named."""
    if plain.tag == "go" and plain.ids[1] in said and not other.named:
        return False
    handled = plain.ids[1:2] and plain.ids[1] in at.crawl.state.items
    own = words(at.crawl.world.items[plain.ids[1]].title)[-1] if handled else ""
    if own in said and own not in offers.wording(other.choice).every:
        return False
    end = next((n for n in range(2, len(said)) if grammar().opening(said[n:], "asides")), 0)
    return not end or other.choice in (each.choice for each in paraphrase.nearest(at, said[:end]))


def before_asking(at: Situation, whole: Words, unclear: Unclear) -> Meaning | None:
    """A deed of the writer's that the words come near is put before `which way?`."""
    said = without_lead_in(whole)
    if at.crawl.state.phase == "threat" and (reaction := prompts.cued(at, said)):
        raise at.confirm(Meaning([reaction.order]))
    if all(each.choice.order.tag == "gesture" for each in unclear.answers):
        in_vain.ask_if_a_blow(at, said)
    going = all(each.choice.order.tag == "go" for each in unclear.answers)
    if going and among("onward").issuperset(said[said[0] in ("keep", "carry", "go", "press") :]):
        last = words(at.crawl.state.last[:80])  # a journey that was cut short
        _ask_if_travelling(at, last[last.index("to") :] if "to" in last[:-1] else ("",))
    sorts, size = senses.deed(said)
    fleeing = sorts == ["flee"] and (size == len(said) or size > 2)
    found = paraphrase.nearest(at, said) if going and said[1:] and not fleeing else []
    found = [each for each in found if each.choice.order.tag in _WRITTEN]
    found = [each for each in found if each.verb or not at.crawl.state.talking]
    if found and (found[0].named or (found[0].strong and senses.deed(said)[1] > 1)):
        return paraphrase.offer(at, said, found)
    return None


def _after_failure(
    at: Situation, said: Words, command: Command, refused: Refused
) -> Meaning | None:
    found = [
        each
        for each in paraphrase.nearest(at, said)
        if each.choice.order.tag != command.tag
        and (
            each.named
            or each.choice.order.tag in MANOEUVRES
            or command.tag in ("hand", "try", "go")
        )
    ]
    if isinstance(command, handing.Hand):
        found = [each for each in found if not _is_of_another_item(at, each.choice, command.item)]
        _ask_to_unlock(at, command.item)
        wanted = [each for each in at.listed if offers.takes(at, each, command.item)]
        if len(wanted) == 1 and not found:
            raise at.confirm(Meaning([wanted[0].order]))
        if remark := conversation.on_being_shown(at, command):
            return remark
    aid = [each for each in at.listed if each.order.tag == "first_aid"]
    if aid and command.tag in ("hand", "use") and has(said, "healing"):
        raise at.confirm(Meaning([aid[0].order]))
    if command.tag == "first_aid" and (cures := offers.remedies(at)):
        raise at.confirm(Meaning([cures[0]]), f"{refused} {hints.COULD}")
    if found and (found[0].strong or command.tag != "go"):
        lead = (
            hints.MAYBE
            if found[0].strong and (found[0].named or found[0].verb > 0.5)
            else f"{refused} {hints.COULD}"
        )
        return paraphrase.offer(at, said, found, lead)
    if isinstance(command, travel.Go) and command.heading in ("in", "out"):
        in_vain.ask_the_way(at, said)
    return None


def _ask_to_unlock(at: Situation, item: str) -> None:
    """A key that is put to any part of the room is meant for the one lock that it fits."""
    crawl = at.crawl
    locked = [w for w in rooms.known_ways(crawl) if item in w.keys and rooms.is_locked(crawl, w)]
    opening = [crawl.registry.verbs["open"].of(f"way:{way.direction}") for way in locked]
    if len(opening) == 1 and at.works(*opening):
        raise at.confirm(Meaning(opening))


def _is_of_another_item(at: Situation, choice: Choice, item: str) -> bool:
    told = offers.wording(choice).every
    named = {bare(each.id) for each in at.of_kind("item") if words(each.name)[-1] in told}
    return bool(named) and item not in named


def _after_stock(at: Situation, whole: Words, stock: Meaning, gesture: gestures.Gesture) -> Meaning:
    at.guesses += 1
    said = without_lead_in(whole)
    enemies.mind_who_is_here(at, said)
    if gesture.what.startswith(gestures.PROSE):
        enemies.mind_the_gone(at, said)
    pressed = at.crawl.state.phase == "fight"
    if gesture.verb != "examine" and (meaning := _in_earnest(at, whole, gesture)):
        return meaning
    if gesture.verb == "say" and at.of_kind("foe") and not at.of_kind("person"):
        return remarks.to_an_enemy(at, at.of_kind("foe")[0].id)
    if (
        gesture.verb == "examine"
        and at.crawl.state.phase == "crawl"
        and has(said[1:3], "hiding_places")
    ):
        stock = stock._replace(hint=hints.SEARCH, offer=[searching.Search("")])
    if gesture.verb == "enter":
        in_vain.ask_for_its_keeper(at, gesture.what)
    near = in_vain.nearest_deed(at, said, gesture.what, gesture.verb)
    if near and near.order.tag == "go" and gesture.verb in among("going") - {"follow"}:
        raise at.confirm(Meaning([near.order]))
    if pressed and gesture.what.startswith(_SCENIC) and "attack" in senses.deed(said)[0]:
        near = near or next((each for each in at.listed if each.order.tag == "attack"), None)
    if pressed and not near and gesture.verb not in ("examine", *_SPEECH):
        if gesture.verb not in ("wield", "hold", "remove"):
            in_vain.ask_if_a_blow(at, said)
        in_vain.ask_for_an_answer(at, gestures.answer(at.crawl, *gesture.ids[1:]))
    if not near and gesture.verb in ("enter", "follow") and gesture.what.startswith(_SCENIC):
        in_vain.ask_the_way(at, said, gestures.answer(at.crawl, "astray", gesture.what))
    return hints.with_offer(stock, near)


def _in_earnest(at: Situation, whole: Words, gesture: gestures.Gesture) -> Meaning | None:
    """The choice, exit, stunt or speech that a standard verb may stand for."""
    said, state = without_lead_in(whole), at.crawl.state
    _ask_for_its_use(at, gesture.what)
    for best in (found := paraphrase.nearest(at, said))[:1]:
        urgent = best.choice.order.tag in MANOEUVRES or (state.phase == "fight" and best.strong)
        if urgent or (best.named and best.verb):
            return paraphrase.offer(at, said, found)
    if not gesture.what.startswith("item:"):
        _ask_if_going(at, said)
    if stunt := improvisations.stunt(at, said):
        raise at.confirm(stunt)
    if state.talking and (spoken := remarks.in_talk(at, whole)):
        return spoken
    if state.talking and gesture.verb in _SPEECH and _is_aloud(gesture):
        topics.touch_on(at, said)
    return remarks.aloud(at, said[1:]) if gesture.verb == "say" else None


def _ask_for_its_use(at: Situation, what: str) -> None:
    """Whatever is done with a thing in a fight is likeliest to be the manoeuvre that names it."""
    item = at.crawl.world.items.get(bare(what)) if what.startswith("item:") else None
    named = content(words(item.title)) if item else ()
    manoeuvres = (each for each in at.listed if each.order.tag in MANOEUVRES)
    found = [each for each in manoeuvres if offers.wording(each).every.intersection(named)]
    if len(found) == 1:
        raise at.confirm(Meaning([found[0].order]))


def _is_aloud(gesture: gestures.Gesture) -> bool:
    return not gesture.what or gesture.what.startswith("person:")


def _ask_if_going(at: Situation, said: Words) -> None:
    led = ways.led_to(at, said)
    if len(led) == 1 and any(each.order.ids[1] == led[0] for each in ways.on_offer(at)):
        raise at.confirm(Meaning([travel.Go(led[0])]))


def instead_of(at: Situation, whole: Words, refused: Refused, understand: Understand) -> Meaning:
    """Raises a refusal if nothing better comes of it."""
    at.guesses += 1
    said, talking = without_lead_in(whole), at.crawl.state.talking
    if meaning := conversation.on_offer_by_another(at, said):
        return meaning
    if said[0] in among("technical") and not isinstance(refused, NotUnderstood):
        raise refused
    if at.crawl.state.phase not in HERO_TURN:
        return prompts.instead_of(at, said, refused)
    enemies.mind_who_is_here(at, said)
    _ask_if_travelling(at, said)
    found, lost = paraphrase.nearest(at, said), isinstance(refused, NotUnderstood)
    choosing = said if said[0] in among("choosing_a_way") else ()
    choosing = choosing or (("take", *said) if lost and not (said[2:] or talking) else ())
    if choosing and (going := ways.spoken_of(at, choosing)):
        raise at.confirm(Meaning([going.order]))
    plainly = found and found[0].named and found[0].verb
    if talking and not plainly and (spoken := remarks.in_talk(at, whole)):
        return spoken
    armed = found and not found[0].named and rewording.with_a_weapon(at, said)
    if found and found[0].strong and not armed:
        # Words that the guess has no use for may be what the refusal is about.
        told = isinstance(refused, Missing) and found[0].stray > 1
        told &= not offers.has_the_object(said, found[0].choice)
        return paraphrase.offer(at, said, found, f"{refused} {hints.COULD}" if told else "")
    _ask_by_purpose(at, said)
    if not (lost or isinstance(refused, Missing)):
        raise refused
    enemies.mind_the_gone(at, said)
    _ask_for_whom(at, said)
    stock = rewording.reworded(at, said, understand)
    if stock and stock.commands[0].tag != "gesture":
        return stock
    if shown := _looked_into(at, said, lost):
        return shown
    _ask_if_going(at, said)
    if stunt := improvisations.stunt(at, said):
        raise at.confirm(stunt)
    speech = lost or said[1:2] in (("me",), ("us",)) or has(whole[:3], "requests")
    if talking and speech and (spoken := remarks.small_talk(at, whole)):
        return spoken
    return in_vain.answer(at, whole, refused, stock)


def _ask_if_travelling(at: Situation, said: Words) -> None:
    room = ways.seen_room(at, said)
    if room and at.works(going := at.crawl.registry.verbs["travel"].of(room)):
        raise at.confirm(Meaning([going]))


def _ask_for_whom(at: Situation, said: Words) -> None:
    """`break off some bread for the dog` has more to do with the dog than with breaking."""
    pointer = keywords.nearest(at, said[said.index("for") :]) if "for" in said else None
    if pointer and pointer.choice.order.tag == "act":
        raise at.confirm(Meaning([pointer.choice.order]), hints.COULD)


def _ask_by_purpose(at: Situation, said: Words) -> None:
    """To persuade is to talk, and to go home is whatever ends the adventure."""
    found = []
    if "parley" in senses.deed(said)[0]:
        found = [choice for choice in at.listed if choice.order.tag == "talk"]
    elif said[0] in among("wanting") and has(said, "lodging"):
        found = [choice for choice in at.listed if choice.order.tag == "rest"]
    elif has(said, "paying") and any(stem("ivory") in senses.other_names(w) for w in said[1:]):
        found = [choice for choice in at.listed if offers.takes_ivory(at, choice)]
    elif has(said, "homeward"):
        found = [choice for choice in at.listed if offers.ends(at, choice)]
    if len(found) == 1:
        raise at.confirm(Meaning([found[0].order]))


def _looked_into(at: Situation, said: Words, lost: bool) -> Meaning | None:
    """`check my wounds`, `look at the skid mark`, or a bare name."""
    sorts, size = senses.deed(said)
    bare_name = lost and not size and not said[2:]
    if not (bare_name or "examine" in sorts or said[0] in among("looking")):
        return None
    named = said if bare_name else said[1:]
    if not named:
        return None
    if bare_name and not all(word in at.names or prose.is_in_room(at, (word,)) for word in said):
        return enquiries.standing(at, said) if not said[1:] else None
    if bare_name and (found := enquiries.in_sight(at, ("what", *said))):
        return found
    seen = enquiries.in_sight(at, ("what", *named)) if at.names.intersection(named) else None
    return seen or enquiries.standing(at, named) or enquiries.told(at, named)
