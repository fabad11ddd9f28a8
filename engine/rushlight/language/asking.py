"""`ask` and `tell`, where they are meant for someone and not for the Dice of Fate."""

from rushlight.content.text import capital
from rushlight.game.aids import chat, gestures
from rushlight.game.explore import responses, talking
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Noun, Words, noun, words
from rushlight.game.kernel.registry import Refused
from rushlight.language import binding, conversation, hints, listeners, prose, subjects, things
from rushlight.language.choosing import Meaning, Missing
from rushlight.language.grammar import among, content, grammar
from rushlight.language.situation import Situation, bare

_ASKING_IF = {("if", whom) for whom in ("he", "she", "hes", "shes", "i")}


def _spoken_to(at: Situation, said: Words) -> str:
    """The colonel, in `ask the colonel what he wants`. It is no question for the Dice of Fate."""
    if said[0] in ("whoever", "someone", "somebody", "everyone", "around"):
        return said[0]
    asking = {*among("open_questions"), "if", "whether", "for", "to"}
    n = next((n for n, word in enumerate(said[:5]) if word in asking), 0)
    if not n or grammar().opening(said, "closed_questions") or not content(said[n - 1 : n]):
        return ""
    if said[n] in among("open_questions"):
        return said[n - 1]
    whom, people = said[n - 1], [noun(each) for each in at.crawl.adventure.people.values()]
    known = whom in among("anybody") or things.is_name((whom,), [*people, *at.sight])
    return whom if known or prose.is_in_room(at, (whom,)) else ""


def ask(at: Situation, said: Words) -> Meaning | None:
    """`ask` and `tell` where they are meant for a person, and not for the Dice of Fate."""
    crawl, rest = at.crawl, said[1:]
    if crawl.state.phase in ("stakes", "resting") and listeners.addressee(at, rest, "person"):
        raise hints.not_now(at, crawl.registry.verbs["talk"])
    if not rest or crawl.state.phase not in (*AT_LEISURE, "fight"):
        return None
    if crawl.state.phase == "fight" and rest[0] in among("pronouns"):
        return None  # it is the enemy who is told
    if found := listeners.addressee(at, rest, "person"):
        return conversation.speak_to(at, bare(found[0].id), found[1])
    people = at.of_kind("person")
    if crawl.state.talking and rest[0] in ("it", "them"):
        return conversation.speak_to(at, crawl.state.talking, rest[1:])
    rest = rest[1:] if rest[0] in ("me", "them") and people and rest[1:] else rest
    about = rest[:1] in (("about",), ("for",), ("after",))
    reported = grammar().opening(rest, "open_questions") or rest[:2] in _ASKING_IF
    reported = reported or (rest[0] in ("if", "whether") and any(p.id in at.it for p in people))
    if crawl.state.talking and (about or reported):
        return conversation.speak_to(at, crawl.state.talking, rest)
    people = [each for each in people if each.id in at.it] or people
    if (about or (reported and crawl.state.phase == "crawl")) and len(people) == 1:
        return conversation.speak_to(at, bare(people[0].id), rest)
    if about and people:
        talk = crawl.registry.verbs["talk"]
        binding.one(at, talk, people, lambda each: talking.Talk(bare(each.id)), ())
    return _ask_another(at, rest)


def called_on(at: Situation, text: str) -> Meaning | None:
    """A question with a name at one end, of a crowd or of someone who has gone."""
    head, comma, tail = text.partition(", ")
    asked = comma and text.endswith("?")
    name: Words = min((words(head), words(tail)), key=len) if asked else ()
    if len(name) != 1 or not content(name) or at.crawl.state.phase != "crawl":
        return None
    if listeners.is_away(at, name):
        raise Refused(f"{capital(name[0])} is not here.")
    return _from_a_crowd(at, name)


def _from_a_crowd(at: Situation, name: Words) -> Meaning | None:
    for each in things.find(at, name, at.of_kind("scenery", "feature")) if content(name) else ():
        reply = responses.written(at.crawl, "talk", each.id)
        if reply and any(choice.order == reply for choice in at.choices):
            return Meaning([reply])
    return None


def chat_of(at: Situation, who: Noun, said: Words) -> Meaning | None:
    found = subjects.raised(at, who.id, said)
    return Meaning([found.choice.order]) if found else None


def refuse_with_a_shrug(at: Situation, who: Noun) -> None:
    """If the writer has given them one."""
    speaker = chat.speaker(at.crawl, who.id)
    if speaker and (text := at.crawl.prose(speaker.shrug)):
        raise Refused(text)


def _ask_another(at: Situation, rest: Words) -> Meaning | None:
    """Whoever is asked is no person, though a crowd that is scenery may have something to say."""
    crawl, people = at.crawl, at.of_kind("person")
    if meaning := _from_a_crowd(at, rest[:1]):
        return meaning
    if grammar().opening(rest, "listeners") and rest[0] in ("who", "whos"):
        return Meaning([gestures.Gesture("shout")])
    them = [(each, rest[1:]) for each in at.of_kind("foe") if rest[0] == "them"]
    if found := next(iter(them), None) or listeners.addressee(at, rest, "companion", "foe"):
        if meaning := chat_of(at, *found):
            return meaning
        put = "about" in found[1] or grammar().opening(found[1], "open_questions")
        if put or (found[0].id.startswith("foe:") and found[1][:1] in (("to",), ("for",))):
            refuse_with_a_shrug(at, found[0])
            raise Refused(f"You get no answer from {gestures.called(crawl, found[0].id)}.")
    elif rest[:1] in (("him",), ("her",), ("them",), ("for",)) or (
        "about" in rest[: listeners.LONGEST_NAME]
        and not grammar().opening(rest, "closed_questions")
    ):
        raise Missing(
            "There is nobody here to ask by that name."
            if people
            else "There is nobody here to ask."
        )
    elif whom := _spoken_to(at, rest):
        there = whom in at.names or prose.is_in_room(at, (whom,))
        raise Missing(
            f"You get no answer from the {whom}." if there else "There is nobody here to answer."
        )
    return None
