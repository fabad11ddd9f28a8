"""The prompts of a fight that only the spotlight has."""

from collections.abc import Iterator

from rushlight.content.text import capital
from rushlight.game.company import orders
from rushlight.game.encounter import foes, menu, risks
from rushlight.game.encounter.attacking import Attack
from rushlight.game.encounter.spotlight import exchanges, melee
from rushlight.game.explore import rooms, travel
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.folding import MORE, unlisted
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.registry import BAD, CLEAN, Choice, Registry
from rushlight.game.kernel.state import HERO, Challenge
from rushlight.game.rolls import attempts, challenges
from rushlight.game.rolls.dominance import unbeaten

registry = Registry()


@registry.offer("setup", "fight", rank=65, given=lambda crawl: crawl.state.party)
def setup_choices(crawl: Crawl) -> Iterator[Choice]:
    """The hero's own are accepted but not listed, to keep the prompt short."""
    if party.companions(crawl):
        for gain in ("dice", "effect", "risk"):
            if crawl.state.actor != HERO and crawl.state.boons.get(gain):
                continue
            if crawl.state.actor == HERO:
                yield Choice(
                    f"set up {gain}", f"Set up: {gain}", exchanges.SetUp(gain), listed=False
                )
            else:
                yield attempts.rolling(
                    crawl, f"set up {gain}", melee.setup(crawl, gain), exchanges.SetUp(gain)
                )


@registry.offer("reactions", "threat", rank=10)
def reaction_choices(crawl: Crawl) -> Iterator[Choice]:
    judge = crawl.rules.judge

    def costs(reaction: tuple[str, Challenge]) -> tuple[float, ...]:
        seen = judge.preview(crawl, *judge.opening(crawl, reaction[1]))
        return (-seen.odds[CLEAN], seen.odds[BAD], *seen.levels)

    worthy = unbeaten(melee.reactions(crawl), costs)
    for n, (how, challenge) in enumerate(melee.reactions(crawl)):
        order, phrases = exchanges.React(how), ("duck", "evade") if how == "dodge" else ()
        choice = attempts.rolling(crawl, how, challenge, order, default=not n, phrases=phrases)
        yield choice if not n or (how, challenge) in worthy else unlisted(choice)
    cost = crawl.rules.wording.cost(crawl, *exchanges.unresisted(crawl))
    label = f"Take the blow, and the spotlight with it: {cost}"
    yield Choice("take it", label, exchanges.TakeIt())


def lead_word(move: Command) -> str:
    return move.how if isinstance(move, exchanges.React) else move.tag


def lead_move(crawl: Crawl) -> tuple[Command, Challenge] | None:
    """The first of the listed moves, if it is a roll."""
    if crawl.state.phase == "threat":
        how, challenge = melee.reactions(crawl)[0]
        return exchanges.React(how), challenge
    foe = crawl.rules.melee.targets(crawl)[0]
    challenge = melee.attack_with(crawl, foe, "")
    return (Attack(foe.key), challenge) if challenge.perils else None


@registry.offer("risk", "fight", rank=11)
def risk_choices(crawl: Crawl) -> Iterator[Choice]:
    """The first attack again, trading risk for effect or the other way, where the trade is real."""
    if lead := lead_move(crawl):
        move, challenge = lead
        judge = crawl.rules.judge
        opened, roll = judge.opening(crawl, challenge)
        plain = judge.preview(crawl, opened, roll)
        for option in menu.RISK_PHRASES:
            traded = judge.preview(crawl, opened, attempts.toggled(roll, option))
            if traded.effect == plain.effect or traded.levels == plain.levels:
                continue
            order, phrases = WithOption(option, move), menu.RISK_PHRASES[option]
            title = f"Attack {option}ly"
            yield attempts.rolling(
                crawl, option, challenge, order, title=title, option=option, phrases=phrases
            )


@registry.offer("weigh", "fight", "threat", rank=68)
def weigh_choice(crawl: Crawl) -> Iterator[Choice]:
    """Any move can be weighed. The bare word takes the likeliest to be wanted."""
    unseen = crawl.state.stance in OFF_GUARD
    past = (
        [w for w in rooms.open_ways(crawl) if risks.leaving(crawl, w.direction).perils]
        if unseen
        else []
    )
    move: Command
    if past:
        what, move = f"sneaking {past[0].direction}", travel.Go(past[0].direction)
    elif lead := lead_move(crawl):
        what, move = f"the {lead_word(lead[0])}", lead[0]
    else:
        return
    yield Choice(
        "weigh", f"Weigh the stakes of {what}", challenges.Weigh(move), listed=False, group=MORE
    )


@registry.question("threat")
def threat_question(crawl: Crawl) -> str:
    foe, actor = foes.get(crawl, crawl.state.attacker), crawl.state.actor
    assert foe
    deed = crawl.world.profile(foe).attack or "is about to strike"
    who = "do you" if actor == HERO else f"does {party.name(crawl, actor)}"
    return f"{capital(foes.the(crawl, foe))} {deed.removesuffix('.')}. How {who} react?"


@registry.verb("with_die", ("fight", "threat"))
class WithOption(Command, frozen=True):
    """A move and an option of its roll together, so that the option needs no extra prompt."""

    option: str
    move: Command

    def run(self, crawl: Crawl) -> None:
        challenges.Weigh(self.move).run(crawl)
        crawl.reopen()
        attempts.ThrowDice(self.option).run(crawl)


@registry.offer("spotlight", "fight", rank=70, given=lambda crawl: crawl.state.party)
def pass_choices(crawl: Crawl) -> Iterator[Choice]:
    return party.spotlight_choices(crawl, orders.GROUP)
