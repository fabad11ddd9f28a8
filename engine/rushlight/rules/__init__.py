"""The rulesets. Each is a TOML pack and the roll procedure that data cannot express."""

from importlib import import_module

from rushlight.content.findings import ContentError, Finding
from rushlight.content.pack import Pack
from rushlight.content.procedures import PROCEDURES
from rushlight.game.kernel.ruleset import Ruleset


def ruleset_for(pack: Pack) -> Ruleset:
    """Raises ContentError if the pack lacks something that its procedure calls on."""
    if missing := unmet_needs(pack):
        raise ContentError(missing)
    return procedure(pack)


def procedure(pack: Pack) -> Ruleset:
    ruleset: Ruleset = import_module(PROCEDURES[pack.pack.procedure]).RULESET
    return ruleset


def needs(pack: Pack) -> dict[str, tuple[str, ...]]:
    """What Python reads from the pack, as ids by section."""
    return dict(procedure(pack).needs)


def unmet_needs(pack: Pack) -> list[Finding]:
    name = pack.pack.procedure
    return [
        pack.origin.source.finding(
            (section,),
            f"The {name} procedure uses '{id}', which is not declared under [{section}].",
            f"Copy it back from a fresh fork of {name}.",
        )
        for section, ids in needs(pack).items()
        for id in ids
        if id not in getattr(pack, section)
    ]
