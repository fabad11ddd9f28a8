"""Whether play would enforce a change. One that it would ignore is refused, not saved."""

from collections.abc import Sequence

from rushlight.content.effects import Effects, Refuse
from rushlight.content.load import Reading
from rushlight.content.pack import Pack, Rule
from rushlight.content.source import plain_key
from rushlight.content.text import listing
from rushlight.dice.notation import Dice
from rushlight.errors import RushlightError
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.scope import Scope
from rushlight.game.rolls import rulebook
from rushlight.workshop.packs.checks import in_use
from rushlight.workshop.packs.edits import Difference, FixError, Keys, dotted
from rushlight.workshop.packs.procedures import habits
from rushlight.workshop.packs.sample import sample_hero

_WORDING = ("text", "name", "aliases", "plural", "proper")
_WHEN_OFFERED = ("minutes", "say")
_SAMPLES = range(1, 13)


def require_enforced(old: Pack, reading: Reading[Pack], changed: Sequence[Difference]) -> None:
    new = reading.sound()
    rules = [d for d in changed if d.path[0] != "help" and plain_key(d.path[-1]) not in _WORDING]
    if not rules:
        raise FixError("That would change only the wording of the pack, and no rule.")
    used = in_use(reading, new)
    for difference in rules:
        if reason := _ignored(old, new, used, difference):
            raise FixError(f"Play would ignore that: {reason}.")
    actions = {d.path[1] for d in rules if d.path[0] == "actions"} & new.actions.keys()
    for id in sorted(actions):
        if id not in old.actions or old.actions[id].save != new.actions[id].save:
            _require_right_way_round(new, new.actions[id])
    _rehearse(new, actions)


def _require_right_way_round(pack: Pack, rule: Rule) -> None:
    kind, known = rule.save.kind if rule.save else "", habits(pack)
    if kind == "check" and rule.id in known.perils:
        raise FixError(
            f"Failing a check would stop {rule.title}, and so spare whoever failed. "
            "Give it a save, which spares those who pass."
        )
    if kind == "save" and (rule.id in known.boons or rule.id.startswith(known.prefixes)):
        raise FixError(
            f"Passing a save would stop {rule.title}, and so punish whoever passed. "
            "Give it a check, which stops it for those who fail."
        )


def _ignored(old: Pack, new: Pack, used: set[tuple[str, str]], difference: Difference) -> str:
    section, id, *keys = difference.path
    procedure = f"the {new.pack.procedure} procedure"
    if section in habits(new).unread:
        return f"{procedure} does not read [{section}]"
    if section == "pack" or (difference.after is None and not keys):
        return ""
    if section in ("numbers", "formulas", "lookups", "vars") and (section, id) not in used:
        return f"nothing reads '{section}.{id}'"
    if section == "lookups" and keys and difference.after is not None:
        kinds = {type(value) for value in old.lookups[id].values()}
        if kinds and type(difference.after) not in kinds:
            return f"'{dotted(difference.path)}' is not of the kind that {procedure} looks up there"
    if section == "vars" and keys and id in old.vars:
        return _ignored_on_sheet(old, new, id, plain_key(keys[0]))
    if section == "actions":
        if (section, id) not in used:
            return f"nothing would ever play {new.actions[id].title}"
        return _ignored_in_action(old, new, new.actions[id], tuple(map(plain_key, keys)))
    bends = getattr(getattr(new, section).get(id), "bends", ()) if section in _TRAITS else ()
    unknown = [name for name in bends if name not in new.numbers and keys[:1] in ([], ["bends"])]
    return f"there is no number '{unknown[0]}' to bend" if unknown else ""


_TRAITS = ("conditions", "abilities", "items")


class _Loaded(Scope):
    """Every die shows its top face, or every die its lowest."""

    def __init__(self, crawl: Crawl, high: bool) -> None:
        super().__init__(crawl)
        self._high = high

    def roll(self, dice: Dice) -> int:
        return dice.highest if self._high else dice.lowest


def _ignored_on_sheet(old: Pack, new: Pack, id: str, key: str) -> str:
    if key != "start":
        return ""
    var, hero = new.vars[id], sample_hero(new)
    top = party.stat_max(hero, id)
    for high in (False, True):
        start = var.start.evaluate(_Loaded(hero, high)) if var.start else 0
        if start < var.min or (top is not None and start > top):
            limits = f"{var.min} or more" if top is None else f"from {var.min} to {top}"
            raise FixError(
                f"A hero could start with {var.title} {start}, but it must be {limits}. "
                "Change that limit first."
            )
    pairs = ((sample_hero(old, seed), sample_hero(new, seed)) for seed in _SAMPLES)
    alike = all(was.state.snapshot() == now.state.snapshot() for was, now in pairs)
    return f"new heroes would have the same {var.title} as before" if alike else ""


def reads(pack: Pack, rule: Rule, key: str) -> bool:
    """Whether play reads this key of the action."""
    partly = habits(pack).partly.get(rule.id)
    if partly is None:
        return bool(rule.at) or key not in _WHEN_OFFERED
    return key in (*partly, "at") or (key == "dice" and "die" in partly)


def is_pool(pack: Pack, rule: Rule) -> bool:
    """Whether `dice` gives only the size of the die, and something else how many are rolled."""
    return bool(rule.pool) or "die" in habits(pack).partly.get(rule.id, ())


def _ignored_in_action(old: Pack, new: Pack, rule: Rule, keys: Keys) -> str:
    if not keys:
        return ""
    key, partly = keys[0], habits(new).partly.get(rule.id)
    if not reads(new, rule, key):
        if partly is None:
            return f"{rule.title} is not chosen by the player, so its `{key}` is never read"
        read = listing([f"`{'dice' if each == 'die' else each}`" for each in partly])
        return f"the {new.pack.procedure} procedure reads only {read} of {rule.title}, not `{key}`"
    if key == "dice" and rule.dice and is_pool(new, rule):
        terms = rule.dice.terms
        if rule.dice.bonus or len(terms) != 1 or terms[0].count > 1:
            return f"{rule.title} is a pool, and `dice` gives only the size of its die"
    if key == "bonus" and not (rule.dice or rule.pool):
        return f"{rule.title} rolls nothing that a bonus could be added to"
    # Other empty actions stand for something that the procedure then does.
    empty = not (rule.do or rule.dice or rule.pool) and (rule.at or rule.id == "deal-damage")
    if key == "save" and rule.save and empty:
        return f"{rule.title} has no effects, so there is nothing for a save to stop"
    was = old.actions.get(rule.id)
    if key == "outcomes" and was and partly and not rule.outcomes.keys() <= was.outcomes.keys():
        return f"the {new.pack.procedure} procedure knows only {rule.title}'s present outcomes"
    return ""


def _rehearse(pack: Pack, changed: set[str]) -> None:
    """Makes a hero, and plays the effects of each changed action on them, to find any loop."""
    try:
        sample_hero(pack)
        for effects in pack.pack.on.values():
            sample_hero(pack).run(tuple(e for e in effects if not isinstance(e, Refuse)))
        for rule in (rule for id, rule in pack.actions.items() if id in changed):
            rulebook.is_stopped(sample_hero(pack), rule)
            branches: list[Effects] = [rule.do, *(each.do for each in rule.outcomes.values())]
            for effects in filter(None, branches):
                sample_hero(pack).run(effects)
    except (Refused, RushlightError) as error:
        raise FixError(f"That went wrong when tried on a new hero. {error}") from None
