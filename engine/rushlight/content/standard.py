"""The few ids of the standard library that Python needs: see standard.toml."""

from pathlib import Path

import msgspec
import tomli


class StandardIds(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    supply: str
    torch: str
    oddment: str
    cheap: frozenset[str]
    candle: str
    provision: str
    encumbered: str
    exhausted: str
    unarmed: str
    bow: str
    events: str
    strays: tuple[str, ...]
    names: str


_WRITTEN = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
IDS = msgspec.convert(tomli.loads(_WRITTEN), StandardIds)
