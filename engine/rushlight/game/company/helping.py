"""What it costs to bring a companion into one of the hero's rolls."""

from rushlight.content.text import counted
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import HERO, Challenge, Peril
from rushlight.game.rolls import attempts, challenges
from rushlight.game.time import rounds


def helper(crawl: Crawl) -> str:
    """Whoever has helped least since the last rest."""
    able = (each.id for each in party.companions(crawl))
    return min(able, key=lambda who: party.member(crawl, who).helped, default="")


def rounds_taken(crawl: Crawl, who: str) -> int:
    """Help tires whoever gives it, so each time takes a round longer."""
    return 1 if who == HERO else 1 + party.member(crawl, who).helped


def time_words(crawl: Crawl, who: str) -> str:
    more = rounds_taken(crawl, who)
    minutes = more * crawl.number("round_minutes")
    later = "" if who == HERO else "; longer each time until a rest"
    return f"{counted(more, 'extra round')} ({minutes} minutes{later})"


def take_time(crawl: Crawl, who: str) -> None:
    for _ in range(rounds_taken(crawl, who)):
        rounds.spend(crawl)
    if who in crawl.state.party:
        party.update(crawl, who, helped=party.member(crawl, who).helped + 1)


def risk_words(crawl: Crawl, who: str, challenge: Challenge) -> str:
    exposed = attempts.shared_perils(challenge)
    return f", and what befalls you befalls {party.name(crawl, who)}" if exposed else ""


def share(crawl: Crawl, who: str, landed: list[tuple[Peril, int]]) -> None:
    """A helper is open to whatever harm the roll lets through."""
    for peril, level in landed:
        bodily = (peril.harm or peril.condition) and not (peril.fail or peril.victim)
        if level and bodily and not crawl.state.ending and who in (HERO, *crawl.state.party):
            challenges.suffer(crawl, who, peril, level)
