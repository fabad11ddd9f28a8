"""Which of someone's chat a line raises."""

from functools import lru_cache

from rushlight.content.text import spaced
from rushlight.content.things import Chat
from rushlight.game.aids import chat
from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Choice
from rushlight.language import senses
from rushlight.language.grammar import among, content
from rushlight.language.situation import Situation
from rushlight.language.unlisted import Spoken

_MOST_WORDS = 24


def raised(at: Situation, who: str, said: Words) -> Spoken | None:
    """Each word that fits is worth 2, as for a topic, and another name for one is worth 1."""
    speaker, said = chat.speaker(at.crawl, who), said[:_MOST_WORDS]
    if not (speaker and speaker.chat):
        return None
    own = set(words(f"{speaker.id} {speaker.title}"))
    typed = [frozenset(map(stem, senses.forms(word))) for word in said]
    scored = [(_fit(said, typed, each, own), each) for each in chat.subjects(at.crawl, who)]
    (nearness, *_), best = max(scored, key=lambda each: each[0], default=((0.0,), None))
    if not (best and nearness):
        return None
    asking = f"ask about {spaced(best.id)}"
    return Spoken(Choice(asking, asking, chat.Ask(who, best.origin.key), listed=False), nearness)


def _fit(
    said: Words, typed: list[frozenset[str]], subject: Chat, own: set[str]
) -> tuple[float, int, int]:
    """How much of the line it has. Then whether a word names a thing, and how late that is."""
    worth, line = [0.0] * len(said), f" {' '.join(said)} "
    for phrase, telling in _phrases(subject.id, subject.aliases):
        if phrase[1:] and (start := line.find(f" {' '.join(phrase)} ")) >= 0:
            first = line.count(" ", 0, start)
            for n in range(first, first + len(phrase)):
                worth[n] = max(worth[n], 2 if stem(said[n]) in telling else 0.6)
        elif len(telling) > 1 or len(phrase) == 1:
            places = [n for n, stems in enumerate(typed) if stems & telling and said[n] not in own]
            if all(any(word in typed[n] for n in places) for word in telling):
                for n in places:
                    worth[n] = 2
    if not any(worth):
        names = frozenset(stem(each[0]) for each, _ in _phrases(subject.id, ()) if not each[1:])
        worth = [float(word not in own and bool(senses.other_names(word) & names)) for word in said]
    hits = [n for n, each in enumerate(worth) if each]
    own_name = stem(words(subject.id)[-1])
    ranks = ((said[n] not in among("costs")) + (stem(said[n]) == own_name) for n in hits)
    return sum(worth), max(ranks, default=0), max(hits, default=0)


@lru_cache(maxsize=512)
def _phrases(id: str, aliases: tuple[str, ...]) -> list[tuple[Words, frozenset[str]]]:
    """Each with the stems of its telling words."""
    found = []
    for phrase in filter(None, map(words, (spaced(id), *aliases))):
        telling = [word for word in content(phrase) if word not in among("filler")]
        found.append((phrase, frozenset(map(stem, telling if phrase[1:] else phrase))))
    return found
