"""Protecting a teammate, leading a group action, and gathering information."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content.text import capital
from rushlight.game.explore import scouting, searching
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO, Challenge, Roll
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import attempts, rulebook
from rushlight.game.time import light, rounds
from rushlight.rules.blades import consequences, odds, resisting, stakes, wording
from rushlight.rules.blades.consequences import PROTECTOR
from rushlight.rules.blades.stakes import ASSIST, LEAD

registry = Registry()

_SHARED = ("action", "search", "tamper", "venture", "work", "sneak", "flee")
_INQUIRING = ("survey", "study", "hunt", "attune")


@registry.offer("protect", "resisting", rank=60)
def protect_choices(crawl: Crawl) -> Iterator[Choice]:
    if not crawl.state.party:
        return
    facing = consequences.on_table(crawl)
    bodily = any((p.harm or p.condition) and not p.victim for p in facing.perils)
    if not bodily or facing.who != facing.challenge.who or facing.challenge.group:
        return
    if facing.who != HERO:
        label = f"Protect {party.name(crawl, facing.who)}: it falls on you, and you may resist"
        yield Choice("protect", label, Protect(HERO), phrases=(f"protect {facing.who}",))
        return
    for each in party.companions(crawl):
        label = f"Let {each.the} protect you: it falls on them, and they may resist"
        yield Choice(f"{each.id} protect me", label, Protect(each.id), phrases=("protect me",))


@registry.verb("step_in", resisting.RESISTING)
class Protect(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        challenge, roll = attempts.on_table(crawl)
        crawl.tell(f"{party.subject(crawl, self.who, 'step')} in the way.")
        options = (*roll.options, PROTECTOR + self.who)
        resisting.confront(crawl, challenge, structs.replace(roll, options=options))


@registry.offer("lead", "stakes", rank=51)
def lead_choice(crawl: Crawl) -> Iterator[Choice]:
    challenge, roll = attempts.on_table(crawl)
    if challenge.who == HERO and challenge.kind in _SHARED and party.companions(crawl):
        title = f"Lead a group action ({crawl.number('lead_cost')} stress for each who fails)"
        chances = wording.preview(crawl, challenge, _led(roll))
        yield attempts.previewed(LEAD, title, chances, Lead(), phrases=("group action",))


def _led(roll: Roll) -> Roll:
    """Nobody who is rolling can assist as well."""
    return structs.replace(roll, options=(*(o for o in roll.options if o != ASSIST), LEAD))


@registry.verb("lead", attempts.STAKES)
class Lead(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        challenge, roll = attempts.on_table(crawl)
        crawl.state.challenge, crawl.state.roll = structs.replace(challenge, group=True), _led(roll)
        attempts.ThrowDice().run(crawl)


def follow_lead(crawl: Crawl, challenge: Challenge, terms: stakes.Stakes, own: str) -> str:
    """The others roll. Returns the best outcome of all, for which the leader pays."""
    rule, verdicts = crawl.pack.actions["action-roll"], [own]
    for who, pool in terms.team:
        dice = crawl.roll(
            f"group:{attempts.stream(challenge)}", pool if pool > 0 else 2, rule.sides
        )
        outcome = rulebook.pool_result(rule, dice, pool <= 0)[1]
        verdicts.append(odds.verdict(outcome))
        said = (outcome and outcome.text) or verdicts[-1]
        crawl.tell(f"{capital(party.name(crawl, who))}, {pool}d: {shown(dice)} {said}", "roll")
    party.change_stat(crawl, "stress", verdicts.count(odds.FAILURE) * crawl.number("lead_cost"))
    return min(verdicts, key=odds.OUTCOMES.index)


@registry.verb(
    "gather",
    AT_LEISURE,
    words=("gather information", "gather info", "gather intelligence"),
    text=True,
    help="take a round to learn what lies ahead, once in a room",
)
class Gather(Command, frozen=True):
    text: str = ""

    def run(self, crawl: Crawl) -> None:
        state, key = crawl.state, f"gathered.{crawl.state.room}"
        if key in state.rulings:
            raise Refused("You have learnt all that you can from here.")
        state.rulings[key] = 1
        named = [id for id in self.text.lower().split() if id in crawl.pack.skills]
        rating = max(state.skills.get(id, 0) for id in named or _INQUIRING)
        rating -= crawl.number("dark_penalty") if light.is_dark(crawl) else 0
        outcome = rulebook.perform(crawl, "gather-information", rating=rating).outcome
        scouting.tell_beyond(crawl, named=outcome != "limited")
        if outcome in ("great", "critical") and not searching.uncover(crawl):
            crawl.tell("Nothing is hidden here.")
        rounds.spend(crawl)
