"""What is said to someone who sells: an order, a payment or a bid."""

from rushlight.game.explore import rooms, talking
from rushlight.game.items import gear, trade
from rushlight.game.kernel.nouns import Words, matches, noun, words
from rushlight.game.kernel.registry import Refused
from rushlight.language import hints, offers, remarks, senses, things, topics
from rushlight.language.choosing import Meaning, pick
from rushlight.language.grammar import among, content, has, is_verb, readings, without_lead_in
from rushlight.language.situation import Situation, Understand, bare


def over_the_counter(at: Situation, whole: Words, understand: Understand) -> Meaning | None:
    """An order or a bid is heard before the grammar makes a deed of its verb."""
    said = without_lead_in(whole)
    if not (at.crawl.state.talking or (said[0] in among("wanting") and whole != said)):
        return None
    lying = [each for each in at.of_kind("item") if bare(each.id) in rooms.within_reach(at.crawl)]
    ordering = (
        said[0] in among("wanting")
        or said[1:2] == ("me",)
        or not (is_verb(said[0], at.crawl.registry) or topics.nearest(at, said))
    )
    wanted = ordering or not content(w for w in said[1:] if w != "then")
    if wanted and not things.find(at, said[1:], lying) and (order := _order(at, whole, understand)):
        return order
    if not at.crawl.state.talking:
        return None
    priced = [each for each in topics.listed(at) if offers.has_a_price(at, each)]
    if said[0] == "pay" and len(priced) == 1 and not pick(" ".join(said), at.choices):
        raise at.confirm(Meaning([priced[0].order]))
    grammatical = any(not each.gesture for each in readings(said, at.crawl.registry))
    return None if grammatical else remarks.haggle(at, whole)


def _order(at: Situation, whole: Words, understand: Understand) -> Meaning | None:
    """`I'll take a blanket and a pole`. It is asked about unless that is said to the seller."""
    listener, said = at.crawl.state.talking, without_lead_in(whole)
    wanted = said[1:] if said[0] in among("wanting") else () if senses.deed(said)[1] else said
    wanted = said if not wanted and set(said[1:]) <= {"then", "please"} and said[1:] else wanted
    wanted = tuple(word for word in wanted if word not in ("then", "please"))
    wanted = wanted[1:] if wanted[:1] == ("like",) else wanted
    wanted = wanted or (said[2:] if said[1:2] == ("me",) else ())  # `give me a rope`
    sellers = sorted((p for p in rooms.people(at.crawl) if p.sells), key=lambda p: p.id != listener)
    if sellers and wanted:
        whose = () if sellers[0].id == listener else ("from", *words(sellers[0].title))
        try:
            meaning = understand(at, ("buy", *wanted, *whose))
        except Refused:
            return None
        if meaning.commands and meaning.commands[-1].tag == "buy" and at.works(*meaning.commands):
            firm = whole[:2] in (("ill", "take"), ("ill", "have")) and not offers.is_hedged(whole)
            if whose or meaning.shown or not firm:
                raise at.confirm(meaning)
            return meaning._replace(shown=at.phrases(meaning.commands))
    return None


def anothers_wares(at: Situation, said: Words) -> Meaning | None:
    """`what does Oake sell?`, while talking to someone else."""
    others = (each for each in rooms.people(at.crawl) if each.id != at.crawl.state.talking)
    sellers = [noun(each) for each in others if each.sells]
    named = [each for word in content(said)[:8] for each in matches((word,), sellers)]
    wares = at.crawl.registry.verbs["wares"].of()
    return Meaning([talking.Talk(named[0].id), wares]) if named else None


def valued(at: Situation, said: Words) -> Meaning | None:
    """`what would you give me for my sling?` is answered by the sale, which is only offered."""
    if not has(said, "valuing"):
        return None
    carried, sell = gear.carried_nouns(at.crawl), at.crawl.registry.verbs["sell"]
    found = [each for word in content(said)[-3:] for each in matches((word,), carried)]
    if not found or topics.raised(at, words(found[-1].name)):
        return None
    sale, item = sell.of(found[-1].id), at.crawl.world.items[found[-1].id]
    if refused := at.refusal([sale]):
        raise refused
    price = trade.offer_for(at.crawl, item)
    raise at.confirm(Meaning([sale]), f"You would get {price} ivory. {hints.COULD}")
