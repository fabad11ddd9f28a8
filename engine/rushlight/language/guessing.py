"""A second reading, for a deed that the grammar refused or gave only a stock answer.

Nothing that it finds is done unasked, unless that costs nothing or is a choice in its own words.
"""

from collections.abc import Callable

from rushlight.game.aids import gestures, mentions
from rushlight.game.explore import rooms, travel
from rushlight.game.items import handing
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Words, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.time import light
from rushlight.language import (
    conversation,
    enemies,
    enquiries,
    hints,
    improvisations,
    offers,
    paraphrase,
    prompts,
    prose,
    remarks,
    rewording,
    senses,
    things,
    ways,
)
from rushlight.language.choosing import InVain, Meaning, Missing, NotUnderstood, Unclear
from rushlight.language.grammar import among, content, has, is_verb, readings, without_lead_in
from rushlight.language.offers import MANOEUVRES
from rushlight.language.situation import Situation, bare, gist

Understand = Callable[[Situation, Words], Meaning]
_MOST_REWORDINGS = 5
_NO_DEED = ("refrain", "save", "restart", "yes")
_PLAIN = ("take", "drop", "buy", "sell", "travel", "talk")
_SPEECH = ("say", "shout", "thank", "curse", "yes", "pet", "think")
_NOT_BLOWS = (["take"], ["drop"], ["give"], ["examine"], ["rub"], ["mend"])
_OPENINGS = ("talk", "examine", "open")
_INSTEAD = {"breather": ("first_aid", "rest"), "campfire": ("light", "rest")}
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
    if at.crawl.registry.verbs[first.tag].aside or not said[1:]:
        return meaning
    loose = at.loose or at.crawl.state.phase == "fight"
    unsure = first.tag not in _PLAIN and not at.choice_for(first)
    if unsure and (refused := at.refusal(meaning.commands)):
        return _after_failure(at, said, first, refused) or meaning
    found = paraphrase.nearest(at, said) if loose else []
    going = isinstance(first, travel.Go) and at.loose and not ways.heading(said[-1:])
    found = [each for each in found if each.choice.order.tag in _WRITTEN]
    if found and (found[0].is_rival or (going and (found[0].strong or found[0].named))):
        if not at.works(*meaning.commands):
            return paraphrase.offer(at, said, found)
        both = [at.answer(Meaning([found[0].choice.order])), at.answer(meaning)]
        raise Unclear(f"Which do you mean: {' or '.join(gist(a.choice) for a in both)}?", both)
    return meaning


def before_asking(at: Situation, whole: Words, unclear: Unclear) -> Meaning | None:
    """A deed of the writer's that the words come near is put before `which way?`."""
    said = without_lead_in(whole)
    going = all(each.choice.order.tag == "go" for each in unclear.answers)
    found = paraphrase.nearest(at, said) if going and said[1:] else []
    found = [each for each in found if each.choice.order.tag in _WRITTEN]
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
    aid = [each for each in at.listed if each.order.tag == "first_aid"]
    if aid and command.tag in ("hand", "use") and has(said, "healing"):
        raise at.confirm(Meaning([aid[0].order]))
    if found and (found[0].strong or command.tag != "go"):
        lead = "" if found[0].strong else f"{refused} {hints.COULD}"
        return paraphrase.offer(at, said, found, lead)
    if isinstance(command, travel.Go) and command.heading in ("in", "out"):
        _ask_the_way(at, said)
    return None


def _is_of_another_item(at: Situation, choice: Choice, item: str) -> bool:
    told = offers.wording(choice).every
    named = {bare(each.id) for each in at.of_kind("item") if words(each.name)[-1] in told}
    return bool(named) and item not in named


def _after_stock(at: Situation, whole: Words, stock: Meaning, gesture: gestures.Gesture) -> Meaning:
    at.guesses += 1
    said = without_lead_in(whole)
    if gesture.what.startswith(gestures.PROSE):
        enemies.mind_the_gone(at, said)
    found, pressed = paraphrase.nearest(at, said), at.crawl.state.phase == "fight"
    if gesture.verb != "examine":
        urgent = found and found[0].choice.order.tag in MANOEUVRES
        plain = found and found[0].named and found[0].verb
        if urgent or plain or (pressed and found and found[0].strong):
            return paraphrase.offer(at, said, found)
        if not gesture.what.startswith("item:"):
            _ask_if_going(at, said)
        if stunt := improvisations.stunt(at, said):
            raise at.confirm(stunt)
        if at.crawl.state.talking and (spoken := remarks.in_talk(at, whole)):
            return spoken
        if at.crawl.state.talking and gesture.verb in _SPEECH:
            conversation.touch_on(at, said)
        if gesture.verb == "say" and said[0] == "say" and (spoken := remarks.aloud(at, said[1:])):
            return spoken
    if gesture.verb == "enter":
        _ask_for_its_keeper(at, gesture.what)
    near = _nearest(at, said, gesture.what, gesture.verb)
    if not near and gesture.verb in ("enter", "follow") and gesture.what.startswith(_SCENIC):
        _ask_the_way(at, said, gestures.answer(at.crawl, "astray", gesture.what))
    return hints.with_offer(stock, near)


def _nearest(at: Situation, said: Words, thing: str, verb: str = "") -> Choice | None:
    """The one deed that has most to do with the words, to offer beside an answer that is none."""
    found = [each.choice for each in paraphrase.nearest(at, said)]
    if not found and verb in _INSTEAD:
        found = [c for tag in _INSTEAD[verb] for c in at.listed if c.order.tag == tag][:1]
    if not found and verb != "knock" and (tampering := improvisations.at_lock(at, said)):
        return at.answer(tampering).choice
    if not found and verb in ("approach", "wave", "wake", "thank", "enter"):
        about = (thing, bare(thing))
        found = [c for c in at.listed if c.order.tag in _OPENINGS and c.order.ids[1] in about][:1]
    if not found and not thing.startswith("item:"):
        headings = ways.led_to(at, said) or ways.likely(at, said)
        found += filter(None, (at.choice_for(travel.Go(each)) for each in headings))
    if not found and light.is_dark(at.crawl) and content(said[1:]):
        found = [choice for choice in at.listed if choice.order.tag == "light"][:1]
    return found[0] if len(found) == 1 else None


def _ask_if_going(at: Situation, said: Words) -> None:
    led = ways.led_to(at, said)
    if len(led) == 1 and any(each.order.ids[1] == led[0] for each in ways.on_offer(at)):
        raise at.confirm(Meaning([travel.Go(led[0])]))


def _ask_for_its_keeper(at: Situation, thing: str) -> None:
    """A shop that is only scenery is entered by speaking to whomever its text names."""
    texts = (each.text for each in rooms.scenery(at.crawl) if f"scenery:{each.id}" == thing)
    told = {word for text in texts for word in words(" ".join(mentions.written(at.crawl, text)))}
    for person in at.of_kind("person"):
        talk = at.crawl.registry.verbs["talk"].of(bare(person.id))
        if words(person.name)[-1] in told and at.choice_for(talk):
            raise at.confirm(Meaning([talk]))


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
    found, lost = paraphrase.nearest(at, said), isinstance(refused, NotUnderstood)
    plainly = found and found[0].named and found[0].verb
    if talking and not plainly and (spoken := remarks.in_talk(at, whole)):
        return spoken
    if found and found[0].strong:
        return paraphrase.offer(at, said, found)
    _ask_by_purpose(at, said)
    if not (lost or isinstance(refused, Missing)):
        raise refused
    enemies.mind_the_gone(at, said)
    stock = _reworded(at, said, understand)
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
    return _in_vain(at, whole, refused, stock)


def _ask_by_purpose(at: Situation, said: Words) -> None:
    """To persuade is to talk, and to go home is whatever ends the adventure."""
    found = []
    if "parley" in senses.deed(said)[0]:
        found = [choice for choice in at.listed if choice.order.tag == "talk"]
    elif has(said, "homeward"):
        found = [choice for choice in at.listed if offers.ends(at, choice)]
    if len(found) == 1:
        raise at.confirm(Meaning([found[0].order]))


def over_the_counter(at: Situation, whole: Words, understand: Understand) -> Meaning | None:
    """In a talk, an order or a bid is heard before the grammar makes a deed of its verb."""
    said = without_lead_in(whole)
    lying = [each for each in at.of_kind("item") if bare(each.id) in rooms.within_reach(at.crawl)]
    ordering = said[0] in among("wanting") or not (
        is_verb(said[0], at.crawl.registry) or conversation.nearest_topics(at, said)
    )
    if ordering and not things.find(at, said[1:], lying):
        _ask_if_buying(at, whole, understand)
    grammatical = any(not each.gesture for each in readings(said, at.crawl.registry))
    return None if grammatical else remarks.haggle(at, whole)


def _ask_if_buying(at: Situation, whole: Words, understand: Understand) -> None:
    """`I'll take a blanket and a pole`, to someone who sells them."""
    talking, said = at.crawl.state.talking, without_lead_in(whole)
    wanted = said[1:] if said[0] in among("wanting") else () if senses.deed(said)[1] else said
    wanted = wanted[1:] if wanted[:1] == ("like",) else wanted
    if talking and at.crawl.adventure.people[talking].sells and wanted:
        try:
            meaning = understand(at, ("buy", *wanted))
        except Refused:
            return
        if meaning.commands and meaning.commands[0].tag == "buy" and at.works(*meaning.commands):
            raise at.confirm(meaning)


def _in_vain(at: Situation, whole: Words, refused: Refused, stock: Meaning | None) -> Meaning:
    """A known verb or a passing remark is answered in the fiction, with the nearest deed."""
    said = without_lead_in(whole)
    sorts, size = senses.deed(said)
    lost = isinstance(refused, NotUnderstood) or (size == len(said) > 1 and "go" not in sorts)
    if lost and at.crawl.state.phase == "fight" and not among("defending").isdisjoint(sorts):
        if near_at_hand := paraphrase.nearest(at, said):
            return paraphrase.offer(at, said, near_at_hand)
        _ask_for_an_answer(at, "")
        raise InVain(gestures.answer(at.crawl, "ready"))
    at.doubtful = False
    found = things.anything(at, said[size:]) if size else []
    thing = things.as_typed(said[size:], found[0]).id if found and not at.doubtful else ""
    placed = said[size:] and said[size] in among("prepositions")
    walking = said[0] in among("walking") and placed
    going = said[0] == "go" or "go" in sorts or "cross" in sorts[:1] or walking
    if going and placed and thing and not thing.startswith("way:"):
        stock = _going_up_to(at, said, thing, into=said[size] in ("in", "into", "inside"))
    near = _nearest(at, said, thing, "approach" if going else "")
    if stock and (lost or going or said[0] in ("move", "give")):
        return hints.with_offer(stock, near)
    if lost and (spoken := remarks.by_name(at, said)):
        return hints.with_offer(spoken, near)
    if lost and size:
        direct = thing if size == 1 and not placed and said[0] not in among("light_verbs") else ""
        advice = "" if near else hints.to_improvise(at, said)
        refused = InVain(gestures.answer(at.crawl, "attempt", direct, said[0]) + advice)
    elif lost and (senses.is_english(said, at.names) or has(said[:2], "coaxing")):
        if spoken := remarks.aside(at, whole):
            return spoken
        refused = InVain(gestures.answer(at.crawl, "muse"))
    if near:
        lead = f"{refused} {hints.COULD}" if thing or near.order.tag in ("light", "buy") else ""
        raise at.confirm(Meaning([near.order]), lead)
    if going and not lost and content(said[1:]):
        _ask_the_way(at, said, str(refused))
    if at.crawl.state.phase == "fight" and lost and size:
        _ask_for_an_answer(at, str(refused))
    raise refused


def _going_up_to(at: Situation, said: Words, thing: str, *, into: bool) -> Meaning:
    if into and thing.startswith((gestures.PROSE, "scenery:")):
        _ask_for_its_keeper(at, thing)
        _ask_the_way(at, said, gestures.answer(at.crawl, "astray", thing))
    return Meaning([gestures.Gesture("approach", thing)])


def _ask_for_an_answer(at: Situation, lead: str) -> None:
    """With a move foretold, a deed that is none of its answers was most likely meant as one."""
    answers = [choice for choice in at.listed if choice.order.tag == "answer_move"]
    if len(answers) == 1:
        lead = f"{lead} To foil what is coming, you could do this:".strip()
        raise at.confirm(Meaning([answers[0].order]), lead)
    if answers:
        raise at.among("To foil what is coming, which will you do:", answers, lead)


def _reworded(at: Situation, said: Words, understand: Understand) -> Meaning | None:
    """The first plainer sentence that comes to a deed is offered. Failing that, a stock answer."""
    stock = None
    for plain in [*_with_a_weapon(at, said), *rewording.plainer(said)][:_MOST_REWORDINGS]:
        try:
            meaning = understand(at, plain)
        except Unclear as unclear:
            named = content(plain)[1:] or not unclear.answers[1:]
            if named and not any(at.is_hidden(each.choice.order) for each in unclear.answers):
                raise
            continue
        except Refused:
            continue
        commands = meaning.commands
        if not commands or any(map(at.is_hidden, commands)):
            continue
        if commands[0].tag == "gesture":
            # A verb of several sorts would get the answer for the wrong one.
            sure = plain[0] in said or len(senses.deed(said)[0]) < 2
            stock = stock or (meaning if sure else None)
        elif at.works(*commands):
            if all(enquiries.is_free(at, each) for each in commands):
                if len(plain) == 1 < len(content(said)):
                    continue
                return meaning._replace(shown=meaning.shown or " ".join(plain))
            raise at.confirm(meaning)
    return stock


def _with_a_weapon(at: Situation, said: Words) -> list[Words]:
    """`crowbar to the face`, `let it have the axe`."""
    tools = at.crawl.registry.verbs["attack"].tools
    if at.crawl.state.phase != "fight" or not tools or senses.deed(said)[0][:1] in _NOT_BLOWS:
        return []
    named = [word for word in content(said)[:6] if things.is_name((word,), tools(at.crawl))]
    return [("attack", "it", "with", word) for word in named[:1]]


def _looked_into(at: Situation, said: Words, lost: bool) -> Meaning | None:
    """`check my wounds`, `look at the skid mark`, or a bare name."""
    sorts, size = senses.deed(said)
    bare_name = lost and not size and not said[2:]
    if not (bare_name or "examine" in sorts or said[0] in among("looking")):
        return None
    named = said if bare_name else said[1:]
    if bare_name and not all(word in at.names or prose.is_in_room(at, (word,)) for word in said):
        return enquiries.standing(at, said) if not said[1:] else None
    if bare_name and (found := enquiries.in_sight(at, ("what", *said))):
        return found
    return enquiries.standing(at, named) or enquiries.told(at, named)


def _ask_the_way(at: Situation, said: Words, lead: str = "") -> None:
    choices = ways.on_offer(at)
    headings = ways.likely(at, said)
    likely = [c for c in choices if c.order.ids[1] in headings]
    if len(headings) == 1 and not likely and (barred := at.refusal([travel.Go(headings[0])])):
        raise barred
    likely = likely or choices
    if len(likely) == 1:
        raise at.confirm(Meaning([likely[0].order]), f"{lead} You could go this way:".strip())
    if likely:
        answers = [at.answer(Meaning([each.order]), ways.noun_of(at, each)) for each in likely]
        raise Unclear(hints.go_where(likely), answers, lead)
