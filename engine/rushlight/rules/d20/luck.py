"""Luck tokens: earning them, passing them round, and whose would be spent."""

from collections.abc import Iterator

from rushlight.content.text import capital
from rushlight.game.hero import party
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.ruleset import Preview
from rushlight.game.kernel.state import HERO
from rushlight.game.rolls import attempts
from rushlight.rules.d20 import ground, rolling

registry = Registry()


def _has_room(crawl: Crawl, who: str) -> bool:
    most = party.stat_max(crawl, "luck", who)
    return most is None or crawl.stat("luck", who) < most


def earn(crawl: Crawl, who: str, amount: int) -> None:
    """A token that its earner cannot hold goes to a friend who can."""
    for _ in range(amount):
        taker = next((c for c in (who, *ground.fighters(crawl)) if _has_room(crawl, c)), None)
        if taker is None:
            return
        party.shift_stat(crawl, "luck", 1, taker)
        crawl.tell(f"{party.subject(crawl, taker, 'gain')} a luck token.", "good")


def lender(crawl: Crawl, who: str) -> str:
    """Whose token would reroll for someone: their own, or else a friend's."""
    return next((c for c in (who, *ground.fighters(crawl)) if crawl.stat("luck", c) > 0), "")


def token_words(crawl: Crawl, who: str) -> str:
    owner = lender(crawl, who)
    return "your luck token" if owner == HERO else f"{party.name(crawl, owner)}'s luck token"


def spend(crawl: Crawl, who: str) -> None:
    crawl.tell(f"{capital(token_words(crawl, who))} is spent.", "hint")
    party.shift_stat(crawl, "luck", -1, lender(crawl, who))
    triggers.fire(crawl, "push", triggers.Occasion(who))


def is_worth_asking(crawl: Crawl, who: str, *, advised: bool) -> bool:
    """Unless it matters, a fight does not stop for a borrowed token, or one being saved."""
    owner, state = lender(crawl, who), crawl.state
    spared = "fight.hoarding" in state.rulings or (state.stance == "fighting" and owner != who)
    return bool(owner) and (advised or not spared)


def choices(crawl: Crawl, who: str, again: Preview, *, advised: bool) -> Iterator[Choice]:
    title, phrases = f"Reroll with {token_words(crawl, who)}", ("luck", "spend luck", "yes", "y")
    reroll = attempts.previewed(
        "reroll", title, again, rolling.Reroll(), default=advised, phrases=phrases
    )
    accept = Choice(
        "accept", "Let it stand", rolling.Accept(), not advised, ("ok", "no", "n", "keep")
    )
    yield from (reroll, accept) if advised else (accept, reroll)
    if crawl.state.stance == "fighting" and not advised:
        label = "Let it stand, and ask again in this fight only if it is desperate"
        yield Choice("save luck", label, rolling.Accept("hoarding"))


@registry.verb(
    "give_luck",
    (*HERO_TURN, "town"),
    words=("give luck to", "give luck", "pass luck to", "give token to", "pass luck"),
    nouns=party.members,
    missing="Nobody called '{}' is with you.",
    help="hand over a luck token: 'give luck to bram', 'give luck to me'",
)
class GiveLuck(Command, frozen=True):
    taker: str

    def run(self, crawl: Crawl) -> None:
        everyone = ground.fighters(crawl)
        giver = next(
            (who for who in everyone if who != self.taker and crawl.stat("luck", who) > 0), None
        )
        if self.taker not in everyone:
            raise Refused("A hireling never rolls, and has no use for a luck token.")
        if not _has_room(crawl, self.taker):
            raise Refused(f"{party.subject(crawl, self.taker, 'hold')} as much luck as anyone may.")
        if giver is None:
            raise Refused("Nobody has a luck token to give.")
        party.shift_stat(crawl, "luck", -1, giver)
        party.shift_stat(crawl, "luck", 1, self.taker)
        crawl.tell(
            f"{party.subject(crawl, giver, 'hand')} a luck token to "
            f"{party.name(crawl, self.taker)}."
        )
