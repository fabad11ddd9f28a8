"""Enemies that are spoken of by no name of their own: as `it`, by the prose, or once gone."""

from itertools import pairwise

from rushlight.content.text import listing
from rushlight.content.things import Enemy
from rushlight.game.aids import mentions
from rushlight.game.encounter import foes
from rushlight.game.explore import actions
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import BY_WORDS, Noun, Words, best_fits, noun, stem, words
from rushlight.game.kernel.registry import Refused
from rushlight.game.time import light
from rushlight.language import offers, senses
from rushlight.language.choosing import Meaning, Missing, Unclear
from rushlight.language.grammar import among, content
from rushlight.language.situation import Situation, bare, gist

OVERBOARD = frozenset(("off", "over", "into", "down"))


def for_it(at: Situation, said: Words) -> Words:
    """`push it in` with the enemy named, where `it` would be something else. Otherwise empty."""
    if said[0] in ("light", "relight"):
        return ()  # which is said of a flame that has gone out
    _ask_if_hurling(at, said)
    n = next((n for n, word in enumerate(said[:4]) if n and word in ("him", "her")), 0)
    if n and at.crawl.state.phase == "fight" and not foes.get(at.crawl, bare("".join(at.it[-1:]))):
        sorts, size = senses.deed(said[:4])
        if size <= n and not among("violent").isdisjoint(sorts[:1]):
            return (*said[:n], "foe", *said[n + 1 :])
    if (
        not at.of_kind("foe")
        or at.crawl.state.phase not in HERO_TURN
        or "it" not in said[1:3]
        or not at.it
    ):
        return ()
    (sorts, size), n = senses.deed(said[:4]), said.index("it")
    if size > n or among("violent").isdisjoint(sorts[:1]) or foes.get(at.crawl, bare(at.it[-1])):
        return ()
    # In `swing it at the wolf` and `shove it in his face`, it is the weapon.
    if not among("third_person").isdisjoint(said[n + 1 :]):
        return ()
    if any(best_fits((word,), at.of_kind("foe"))[0] >= BY_WORDS for word in said[n + 1 :]):
        return ()
    seen = any(bare(each.id) == bare(at.it[-1]) for each in at.sight) or ":" in at.it[-1]
    # Out of a fight, a thing of the room's that was just named may well be what is to be hit.
    carried = bare(at.it[-1]) in at.crawl.state.items
    meant = carried or (seen and at.crawl.state.phase == "fight")
    return (*said[:n], "foe", *said[n + 1 :]) if meant else ()


def in_the_prose(at: Situation, said: Words, enemies: list[Noun]) -> list[Noun]:
    """`the first clerk` is Silver Mimic 1, where the room speaks of silver clerks."""
    number = said[-1] if said[-1].isdigit() and said[1:] else ""
    head = stem(said[-2] if number else said[-1])
    before = {word for each in at.prose for word, after in pairwise(each) if after == head}
    found = [each for each in enemies if before.intersection(map(stem, words(each.name)[:-1]))]
    return [each for each in found if not number or number in each.aliases][:1]


def is_gone(at: Situation, word: str) -> bool:
    """The word is only for an enemy that has fallen, or for a form that none here has now."""
    crawl = at.crawl
    if word in at.names or not crawl.state.room or stem(word) in at.room_stems:
        return False
    if best_fits((word,), foes.nouns(crawl))[0] >= BY_WORDS:  # there, but in the dark
        return False
    kinds = [*_slain(at), *(crawl.world.enemies[foe.enemy] for foe in foes.here(crawl))]
    names = [noun(each) for kind in kinds for each in (kind, *kind.forms.values()) if each.name]
    heads = {stem(words(name)[-1]) for each in names for name in (each.name, *each.aliases) if name}
    return stem(word) in heads.union(stem(words(each.title)[-1]) for each in kinds)


def mind_the_gone(at: Situation, said: Words) -> None:
    """A blow at an enemy that is no more says so, and is offered against those that are left."""
    sorts, crawl = senses.deed(said)[0], at.crawl
    burning = "burn" in sorts or said[-1] in ("fire", "alight")
    if not (burning or "attack" in sorts) or not senses.other_names("body").isdisjoint(said):
        return
    if gone := next((word for word in content(said[1:6]) if is_gone(at, word)), ""):
        lead, attack = f"There is no {gone} here now.", crawl.registry.verbs["attack"]
        flame = light.in_hand(crawl)[:1] if burning else []
        left = {foe.enemy: foe for foe in foes.hostile(crawl)}.values()
        blows = [attack.of(foe.key, *flame) for foe in left if flame or not burning]
        answers = [at.answer(Meaning([each])) for each in blows if at.works(each)]
        if len(answers) == 1:
            raise at.confirm(answers[0].meaning, f"{lead} You could do this:")
        question = f"Would you rather: {listing([gist(each.choice) for each in answers], 'or')}?"
        raise Unclear(question, answers, lead) if answers else Missing(lead)


def mind_who_is_here(at: Situation, said: Words) -> None:
    """A listed deed that waits for the enemy to be gone is not said to be impossible."""
    crawl = at.crawl
    for action in crawl.place.room.actions.values() if foes.here(crawl) else ():
        waits = action.when and any(name == "enemies" for _, name in action.when.names)
        done = action.once and action.origin.key in crawl.state.done
        withheld = waits and action.listed and not (done or actions.is_on_offer(crawl, action))
        if withheld and offers.spelt_out(at, said, [actions.choice(crawl, action)]):
            raise Refused("Not while an enemy is here.")


def _slain(at: Situation) -> list[Enemy]:
    return [at.crawl.world.enemies[id] for id in sorted(at.crawl.state.slain)]


def holding(at: Situation, word: str) -> str:
    """Why something from an enemy's description cannot be taken, if it is from one."""
    crawl, root = at.crawl, stem(word)
    if not (crawl.state.room and content((word,))) or word in at.names or root in at.room_stems:
        return ""
    for foe in foes.here(crawl):
        if any(root in each.stems for each in mentions.split(mentions.of_foe(crawl, foe))):
            return f"You cannot get the {word} away from {foes.the(crawl, foe)} just now."
    for kind in _slain(at):
        told = mentions.split(mentions.written(crawl, kind.text))
        if kind.id in crawl.place.room.enemies and any(root in each.stems for each in told):
            return f"You find no {word} worth taking on what is left of {kind.the}."
    return ""


def _ask_if_hurling(at: Situation, said: Words) -> None:
    """`boot it off the roof` is no plain blow, where the ground has such a drop."""
    n = next((n for n in range(2, len(said) - 1) if said[n] in OVERBOARD), 0)
    if not n or at.crawl.state.phase != "fight":
        return
    sorts = senses.deed(said)[0]
    if sorts and {"attack", "push", "throw", "tip"}.isdisjoint(sorts):
        return
    if said[n + 1] in among("body") | among("anatomy") | among("third_person") | among("ground"):
        return
    aimed = any(
        word in among("third_person") | among("any_foe") or best_fits((word,), at.of_kind("foe"))[1]
        for word in said[1:n]
    )
    grounds = (each for each in at.listed if each.order.tag == "use_ground")
    found = [each for each in grounds if OVERBOARD.intersection(words(gist(each))[2:])]
    if aimed and len(found) == 1:
        raise at.confirm(Meaning([found[0].order]))
