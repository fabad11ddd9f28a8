"""What a question is about: the hero, a thing in sight, a rule, or something in the prose."""

from rushlight.game.aids import gestures, help, journal, mentions
from rushlight.game.explore import looking, rooms
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import UNDER_WAY
from rushlight.game.kernel.nouns import BY_WORDS, Noun, Words, best_fits, stem, words
from rushlight.game.time import clocks
from rushlight.language import hints, prose, senses, things
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import among, content, grammar
from rushlight.language.situation import Situation, bare


def is_free(at: Situation, command: Command) -> bool:
    """A first close look at a feature can set something off."""
    if isinstance(command, looking.Examine) and command.what.startswith("feature:"):
        feature = at.crawl.place.room.features[bare(command.what)]
        if feature.do and feature.origin.key not in at.crawl.state.done:
            return False
    return at.crawl.registry.verbs[command.tag].aside


def standing(at: Situation, said: Words) -> Meaning | None:
    """The command that shows how things stand with whatever the words name."""
    crawl = at.crawl
    stems = {stem(form) for word in said for form in senses.forms(word)}
    named = stems.union(*map(senses.other_names, said))
    others = said[0] in ("who", "whos", "which") or not among("third_person").isdisjoint(said[-1:])
    if others and crawl.state.phase == "fight" and "i" not in said:
        return Meaning([looking.Look()])
    titles = (content(words(clocks.title(each))) for each in clocks.visible(crawl))
    shown = ["clock"] if any(named.intersection(map(stem, each)) for each in titles) else []
    shown += ["inventory"] if said[0] == "what" and said[2:4] == ("i", "have") else []
    sought = not {"anything", "something"}.isdisjoint(said)
    reports = (name for name, cues in grammar().reports.items() if stems & cues)
    shown += [name for name in reports if not (sought and name == "time")]
    kept = (stem(word) for var in crawl.pack.vars for word in words(var)[-1:])
    if stems.intersection(kept) or (among("body") | among("ailments")).intersection(said):
        shown.append("sheet")
    for verb in filter(None, map(crawl.registry.verbs.get, shown)):
        if crawl.state.phase in verb.phases:
            return Meaning([verb.of("") if verb.text else verb.of()])
    return None


def _spans(said: Words) -> list[Words]:
    named = tuple(content(said))
    return [named[n : n + size] for size in (3, 2, 1) for n in range(min(len(named) - size + 1, 6))]


def in_sight(at: Situation, said: Words, *, loosely: bool = False) -> Meaning | None:
    """A look at the one thing that the question names."""
    wares = (things.ware(at, span) for span in _spans(said) if said[0] in ("what", "whats"))
    if ware := next(filter(None, wares), None):
        return Meaning([ware])
    find = _hinted_at if loosely else _subject
    if at.crawl.state.phase not in (*UNDER_WAY, "town") or not (found := find(at, said)):
        return None
    look = looking.Examine(found.id)
    if not is_free(at, look):
        raise at.confirm(Meaning([look]), hints.COULD)
    if found.id.startswith("companion:") and said[0] not in ("who", "what"):
        return Meaning([looking.ShowSheet()])
    if found.id.startswith("item:") and said[:2] == ("how", "many"):
        return Meaning([looking.Inventory()])
    return Meaning([look], at.phrase(look))


def _subject(at: Situation, said: Words) -> Noun | None:
    said = tuple(word for word in said if word != "light")  # which is never the light armour
    for span in _spans(said):
        fit, found = best_fits(span, at.sight)
        if fit >= BY_WORDS and len(found) == 1:
            return found[0]
    for word in content(said)[:6]:
        if len(found := [each for each in at.sight if things.is_one_of((word,), each)]) == 1:
            return found[0]
    pronouns = [word for word in said if word in among("third_person")]
    enemies = at.of_kind("foe")
    if enemies and (pronouns or not among("any_foe").isdisjoint(said)):
        return enemies[0]
    return None


def _hinted_at(at: Situation, said: Words) -> Noun | None:
    for word in content(said)[:6]:
        unsaid = not prose.is_in_room(at, (word,))
        if unsaid and len(found := things.by_like_name(at, word, at.sight)) == 1:
            return found[0]
    people = at.of_kind("person")
    pointing = not {"he", "she", "him", "her"}.isdisjoint(said) and len(content(said)) < 2
    return people[0] if pointing and len(people) == 1 else None


def goal(at: Situation, said: Words) -> Meaning | None:
    """The journal, where it has a word of the question that the room does not."""
    crawl = at.crawl
    if crawl.state.phase not in UNDER_WAY:
        return None
    wanted = {stem(word) for word in content(said) if word not in among("filler")} - at.room_stems
    kept = " ".join((*journal.goals(crawl)["open"], *journal.learnt(crawl))) if wanted else ""
    return Meaning([journal.Journal()]) if wanted.intersection(map(stem, words(kept))) else None


def rule(at: Situation, said: Words) -> Meaning | None:
    # In `how far is it?`, the word is not the rule of that name.
    for span in _spans(said[2:] if said[0] == "how" else said):
        if help.explains(at.crawl, span):
            return Meaning([help.Help(" ".join(span))])
    about_rules = not among("about_rules").isdisjoint(said) or said[:3] == ("how", "do", "i")
    stems = {stem(form) for word in content(said) for form in senses.forms(word)}
    for topic in at.crawl.pack.help.values() if about_rules else ():
        if stems.intersection(map(stem, words(" ".join((topic.id, *topic.aliases))))):
            return Meaning([help.Help(" ".join(words(topic.id)))])
    return None


def told(at: Situation, said: Words) -> Meaning | None:
    """The sentence of the prose that has most to do with it."""
    named = [word for word in content(said) if among("filler").isdisjoint(senses.forms(word))]
    found = prose.sentence(at, named)
    if not (found and found.text):
        return None
    return Meaning([gestures.Gesture("recall", "", found.text)])


def doing(at: Situation, who: Noun) -> Meaning | None:
    """What the room says that a companion is doing."""
    name = stem(words(who.name)[-1])
    text = next((each.text for each in mentions.of_room(at.crawl) if name in each.stems), "")
    return Meaning([gestures.Gesture("recall", "", text)]) if text else None


def way_there(at: Situation, said: Words) -> Meaning | None:
    """`where is the chapel?`, of a room that is next door or has been seen."""
    crawl, stems = at.crawl, set(map(stem, content(said)))
    asking = said[0] in ("where", "wheres", "which", "how") or said[:2] == ("is", "there")
    if not asking or crawl.state.phase not in UNDER_WAY:
        return None
    near = (choice.label for choice in at.listed if choice.order.tag == "go")
    if any(stems.intersection(map(stem, words(label))) for label in near) and rooms.known_ways(
        crawl
    ):
        return Meaning([crawl.registry.verbs["exits"].of()])
    seen = (crawl.adventure.rooms[id].title for id in crawl.state.seen if id != crawl.state.room)
    if any(stems.intersection(map(stem, words(title))) for title in seen):
        return Meaning([looking.ShowMap()])
    return None
