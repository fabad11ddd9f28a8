"""Typing slips. A word is only ever corrected to one that the player could have read."""

from rushlight.content.directions import OPPOSITE
from rushlight.game.kernel.nouns import ARTICLES, Words, spellings, stem
from rushlight.language import offers, senses
from rushlight.language.grammar import first_words, grammar, is_verb
from rushlight.language.situation import Situation

_MOST_SLIPS = 2
_SURE_FROM = {"swapped": 4, "doubled": 4, "dropped": 5, "added": 7, "changed": 7}
"""How long a word must be before that kind of slip is unlikely to be some other word."""


def corrected(at: Situation, said: Words) -> tuple[Words, bool] | None:
    """The sentence with its slips mended, and whether that is sure enough to act on."""
    registry = at.crawl.registry
    near = set(at.names).union(*(offers.wording(choice).every for choice in at.listed), OPPOSITE)
    near.add("again")
    verb = registry.verbs.get(said[0])
    for each in verb.nouns(at.crawl) if verb and verb.nouns else ():
        near |= spellings(each)[1]
    known = grammar().vocabulary
    unknown = [
        n
        for n, word in enumerate(said)
        if len(word) > 2
        and word not in ARTICLES
        and not (word in near or word in known or stem(word) in known or is_verb(word, registry))
        and not (senses.is_known(word) or stem(word) in at.told_stems)
    ]
    mended, sure = list(said), True
    for n in unknown[:_MOST_SLIPS]:
        own, others = first_words(registry)
        pools = [near] if n else [near | own, others]
        for pool in pools:
            alike = [word for word in pool if word[0] in said[n][:2]]
            slips = [(word, slip) for word in alike if (slip := _slip(said[n], word))]
            if slips:
                mended[n], slip = min(slips, key=lambda each: (_SURE_FROM[each[1]], each[0]))
                rivals = sum(other == slip for _, other in slips) > 1
                sure &= len(said[n]) >= _SURE_FROM[slip] and not rivals
                break
    return (tuple(mended), sure) if tuple(mended) != said else None


def _slip(typed: str, word: str) -> str:
    """The one slip that turns the word into what was typed, if one does."""
    if abs(len(typed) - len(word)) > 1 or len(word) < 3 or typed == word:
        return ""
    n = next(
        (n for n, pair in enumerate(zip(typed, word, strict=False)) if pair[0] != pair[1]), None
    )
    n = min(len(typed), len(word)) if n is None else n
    if typed[n : n + 2] == word[n : n + 2][::-1] and typed[n + 2 :] == word[n + 2 :]:
        return "swapped"
    if not n:
        return ""
    if typed[n:] == word[n + 1 :]:
        return "doubled" if word[n] == word[n - 1] else "dropped"
    if typed[n + 1 :] == word[n:]:
        return "doubled" if typed[n] == typed[n - 1] else "added"
    return "changed" if typed[n + 1 :] == word[n + 1 :] else ""
