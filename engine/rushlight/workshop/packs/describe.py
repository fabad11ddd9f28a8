"""Packs, their logs and proposed changes, as text to read."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rushlight.content import effects as fx
from rushlight.content.expressions import MAX_NUMBER
from rushlight.content.fields import Span
from rushlight.content.findings import Finding, errors
from rushlight.content.keys import keys_of
from rushlight.content.load import standard_library
from rushlight.content.pack import Pack, PackHeader, Rule, Var
from rushlight.content.text import capital, counted, listing, spaced
from rushlight.content.things import Condition
from rushlight.content.trials import Prose
from rushlight.content.triggers import EVENTS
from rushlight.workshop.packs.procedures import habits

if TYPE_CHECKING:
    from rushlight.workshop.packs.proposals import Proposal

_HINDRANCES = {"dice": "-1d", "risk": "+1 risk", "effect": "-1 effect"}
_PLACES = {
    "crawl": "while crawling",
    "fight": "in a fight",
    "resting": "as a rest",
    "town": "in town",
}
_VERBS = {
    "give": "gain",
    "take": "lose",
    "condition": "become",
    "cure": "stop being",
    "roll": "roll on",
    "harm": "take harm as from",
    "rout": "rout enemies up to Tier",
    "calm": "calm enemies up to Tier",
}


def standing(header: PackHeader) -> str:
    if header.status != "approved":
        return "in review"
    who, when = header.approved_by, header.approved_on
    return "approved" + (f" by {who}" if who else "") + (f" on {when}" if when else "")


def counts(pack: Pack) -> str:
    parts = [(pack.actions, "action"), (pack.conditions, "condition"), (pack.vars, "var")]
    parts += [(pack.numbers, "number"), (pack.tables, "table")]
    sizes = [counted(len(section), noun) for section, noun in parts]  # type: ignore[arg-type]
    return ", ".join([*sizes, counted(len(pack.fixes), "fix", "fixes")])


def overview(pack: Pack) -> list[str]:
    header = pack.pack
    title = f"{header.id} {header.version}" + (f": {header.name}" if header.name else "")
    return [title, f"  {capital(standing(header))}.", f"  {counts(pack)}."]


def tally(findings: Sequence[Finding]) -> str:
    failures = len(errors(findings))
    return (
        f"Cross-checks: {counted(failures, 'error')}, {counted(len(findings) - failures, 'note')}."
    )


def manual(pack: Pack) -> Iterator[str]:
    """The whole of the pack that a fix can name."""
    yield from ("", "Vars")
    yield from (f"  {_var(var)}" for var in pack.vars.values())
    yield from ("", "Actions")
    for rule in pack.actions.values():
        yield from _action(pack, rule)
    yield from ("", "Triggers") if pack.pack.on else ()
    for event, effects in pack.pack.on.items():
        yield f"  When {EVENTS[event].when}: {effects_words(pack, effects)}."
    shared = {id: c for id, c in standard_library().conditions.items() if id not in pack.conditions}
    for title, conditions in (("Conditions", pack.conditions), ("Standard conditions", shared)):
        yield from ("", title) if conditions else ()
        yield from (f"  {condition_words(each)}" for each in conditions.values())
    yield from ("", "Numbers and formulas")
    yield from (f"  {spaced(id)}: {value}" for id, value in (pack.numbers | pack.formulas).items())
    yield from ("", "Lookups")
    for id, lookup in pack.lookups.items():
        yield f"  {spaced(id)}: {', '.join(f'{spaced(k)} {v}' for k, v in lookup.items())}"


def _prose(text: Prose) -> str:
    words = text[-1].text if text else ""
    return capital(words) + "." * words[-1:].isalnum()


def _var(var: Var) -> str:
    limits = (f", at least {var.min}" if var.min else "") + (
        f", at most {var.max}" if var.max else ""
    )
    return f"{capital(var.title)} ({var.id}): starts at {var.start or 0}{limits}."


def span_words(span: Span) -> str:
    if span.high == MAX_NUMBER or span.low == -MAX_NUMBER:
        return f"{span.low} or more" if span.high == MAX_NUMBER else f"{span.high} or less"
    return str(span.low) + (f"-{span.high}" if span.high > span.low else "")


def _action(pack: Pack, rule: Rule) -> Iterator[str]:
    yield f"  {capital(rule.title)} ({rule.id}). {_prose(rule.text)}".rstrip()
    if rule.at:
        taking = f", taking {counted(rule.minutes, 'minute')}" if rule.minutes else ""
        yield f"    Offered {listing([_PLACES[place] for place in rule.at])}{taking}."
    if rule.when:
        yield f"    Only when {rule.when}."
    if save := rule.save:
        stops = "Passing" if save.kind == "save" else "Failing"
        var = pack.vars[save.var].title
        yield f"    First a {var} {save.kind} against {save.against}. {stops} it stops the action."
    if rule.do:
        yield f"    {capital(effects_words(pack, rule.do))}."
    if rule.pool or rule.dice:
        dice = f"a pool of ({rule.pool}) d{rule.sides}, keep the best" if rule.pool else rule.dice
        yield f"    Roll {dice}{f', and add {rule.bonus}' * bool(rule.bonus)}."
    for outcome in rule.outcomes.values():
        band = span_words(outcome.roll) if outcome.roll else f"Two {rule.sides}s"
        then = f" {capital(effects_words(pack, outcome.do))}." if outcome.do else ""
        yield f"      {band}: {spaced(outcome.id)}. {outcome.text}".rstrip() + then


def effects_words(pack: Pack, effects: fx.Effects) -> str:
    return "; ".join(
        _effect(pack, each) + (f" if {each.when}" if each.when else "") for each in effects
    )


def _effect(pack: Pack, effect: fx.Effect) -> str:
    match effect:
        case fx.Say():
            return f'say "{effect.say}"'
        case fx.Set():
            return f"set {pack.vars[effect.set].title} to {effect.to}"
        case fx.Add():
            return f"add {effect.by} to {pack.vars[effect.add].title}"
        case fx.Reward():
            return f"gain {effect.reward} {habits(pack).reward or 'less stress'}"
        case fx.Ivory():
            return f"add {effect.ivory} to ivory"
        case fx.Check():
            against = f" against {effect.against}" if effect.against else ""
            ways = {"success": effect.then, "failure": effect.otherwise}
            told = (
                f", and on a {k} ({effects_words(pack, run)})" for k, run in ways.items() if run
            )
            return f"roll {effect.check}{against}{''.join(told)}"
        case fx.If():
            otherwise = (
                f", else ({effects_words(pack, effect.otherwise)})" if effect.otherwise else ""
            )
            return f"if {effect.test}, ({effects_words(pack, effect.then)}){otherwise}"
    (verb, first), *rest = (pair for pair in keys_of(type(effect)).items() if pair[0] != "when")
    given = [
        (key, getattr(effect, f.name)) for key, f in rest if getattr(effect, f.name) != f.default
    ]
    details = ", ".join(f"{key} {_plain(value)}" for key, value in given)
    said = f"{_VERBS.get(verb, verb)} {_plain(getattr(effect, first.name))}".rstrip()
    return said + (f" ({details})" if details else "")


def _plain(value: Any) -> str:
    if isinstance(value, tuple):
        return listing(list(map(_plain, value)))
    return "" if value is True else spaced(value) if isinstance(value, str) else str(value)


def condition_words(condition: Condition) -> str:
    parts = []
    if condition.hinders:
        parts.append(
            f"{_HINDRANCES[condition.hinders]} on {listing(condition.approaches) or 'all'}"
        )
    if condition.helps:
        parts.append(f"+1d on {listing(condition.helps)}")
    parts += [f"{amount:+} {spaced(number)}" for number, amount in condition.bends.items()]
    lasting = "serious" if condition.serious else "until a rest"
    parts.append(counted(condition.minutes, "minute") if condition.minutes else lasting)
    return f"{capital(condition.title)}: {'; '.join(parts)}. {_prose(condition.text)}".rstrip()


def log(pack: Pack) -> Iterator[str]:
    for fix in pack.fixes:
        about = ", ".join(filter(None, (fix.date, fix.compiler, "reverted" * fix.reverted)))
        yield (
            fix.version + (f" ({about})" if about else "") + (f': "{fix.said}"' if fix.said else "")
        )
        if fix.summary:
            yield f"  {fix.summary}"
    if not pack.fixes:
        yield "No fixes yet."


def preview(proposal: "Proposal") -> Iterator[str]:
    yield from (proposal.summary, "", *proposal.diff, "")
    yield tally(proposal.findings)
    yield from map(str, proposal.findings)
    yield from ("", "Odds, for a new hero")
    before, after = proposal.odds_before, proposal.odds_after
    for label in before | after:
        absent = "0%" if label.endswith(", stopped") else "none"
        was, now = before.get(label, absent), after.get(label, absent)
        if was == now:
            yield f"  {label}, before and after: {now}"
        else:
            yield from (f"  {label}", f"    before: {was}", f"    after:  {now}")
    yield ""
    for caution in proposal.cautions:
        yield from (caution, "")
