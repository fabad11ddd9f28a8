"""What the player might be typing. It offers only what the hero knows of."""

from collections.abc import Sequence

from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.language.choosing import is_secret

_META = ("undo", "again", "pause", "quit")


def complete(crawl: Crawl, typed: str, choices: Sequence[Choice]) -> list[tuple[str, str]]:
    """Whole lines that start with the text, each with a few words of explanation."""
    start = " ".join(typed.lower().split()) + (" " if typed.endswith(" ") else "")
    found = {choice.command: choice.label for choice in choices if not is_secret(choice)}
    for verb in crawl.registry.verbs.values():
        allowed = crawl.settings.writer or not verb.name.startswith("@")
        if verb.ordered or not (verb.words and allowed and crawl.state.phase in verb.phases):
            continue
        word = max((w for w in verb.words if start.startswith(f"{w} ")), key=len, default="")
        for each in verb.nouns(crawl) if word and verb.nouns else ():
            for name in (each.name, *each.name.split()[1:][-1:]):
                if not each.id.startswith("scenery:"):
                    found.setdefault(f"{word} {name.lower()}", "")
        found.setdefault(verb.words[0], verb.help)
    for topic in crawl.pack.help if start.startswith("help ") else ():
        found[f"help {topic}"] = ""
    found |= dict.fromkeys(_META, "")
    return [(line, note) for line, note in found.items() if line.lower().startswith(start)]
