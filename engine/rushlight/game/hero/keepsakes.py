"""Writing down what a hero takes from an adventure, as a library that the next one can read.

An entry brings along whatever it refers to, under ids that the next adventure cannot clash with.
Rooms, exits, clocks, people, traps and endings stay behind: an effect on one is left out, and a
question about one is answered no.
"""

import re
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from rushlight.content import effects, treasury
from rushlight.content.expressions import MAX_NUMBER, QUESTIONS, Expression, subjects
from rushlight.content.fields import Model, Ref, Span
from rushlight.content.grammar import Node
from rushlight.content.keys import keys_of
from rushlight.content.source import FORMAT
from rushlight.content.templates import Rotation, Template, escaped
from rushlight.content.things import Library, Named
from rushlight.content.trials import Action, Variant
from rushlight.dice.notation import Dice
from rushlight.game.kernel.crawl import Crawl

_TRAVELS = (*keys_of(Library), "vars")
# A variant's `cycle` and `shuffle` are in its `text` already.
_LEFT_OUT = ("like", "common", "cycle", "shuffle")
_DEEDS = ("use", "actions", "on", "verbs", "takes")


class _StaysBehind(Exception):
    pass


class Keepsakes:
    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        self.sections: dict[str, dict[str, Any]] = {}
        self.renamed: dict[str, str] = {}
        """The new key of each entry, by its old one."""

    def toml(self) -> str:
        import tomlkit

        header = {"library": {"format": FORMAT, "id": "keepsakes"}}
        return tomlkit.dumps(header | self.sections if self.sections else {})

    def does_something(self, item: str) -> bool:
        """Whether it would still have a use, an action or a trigger elsewhere."""
        trial = Keepsakes(self._crawl)
        id = trial.keep("items", item)
        return any(key in trial.sections.get("items", {}).get(id, ()) for key in _DEEDS)

    def keep(self, section: str, id: str) -> str:
        """Gives the id that an entry which the hero holds has from now on."""
        entry = getattr(self._crawl.world, section)[id]
        of_the_rules = entry.origin.source.kind == "pack" or id in getattr(
            self._crawl.pack, section
        )
        return id if of_the_rules else self.bring(section, id)

    def bring(self, section: str, id: str) -> str:
        if section not in _TRAVELS:
            raise _StaysBehind
        world = self._crawl.world
        entry = (world.adventure.vars if section == "vars" else getattr(world, section))[id]
        own = id in getattr(world.adventure, section) and id not in getattr(world.carried, section)
        common = id in getattr(world.library, section, ())
        if common and not (own and any(getattr(entry, key, None) for key in _DEEDS[1:])):
            return id
        new = id
        if own and not treasury.is_standard(entry):
            words = (*re.findall(r"\w+", world.adventure.id), id)
            new = "_".join(("from", *words)) if section == "vars" else "-".join(words)
        entries = self.sections.setdefault(section, {})
        if new not in entries:
            entries[new] = {}  # it may refer to itself
            self.renamed[f"{section}.{id}"] = f"{section}.{new}"
            entries[new] = self._entry(section, id, entry)
        return new

    def _entry(self, section: str, id: str, entry: Any) -> Any:
        if section == "vars":
            return self._crawl.state.vars.get(id, entry)
        if section == "damage":
            return list(entry)
        return self._model(entry) | ({"name": entry.title} if isinstance(entry, Named) else {})

    def _model(self, model: Model) -> dict[str, Any]:
        written = {}
        for key, field in keys_of(type(model)).items():
            value = getattr(model, field.name)
            if key in _LEFT_OUT:
                continue
            if not field.required and (value is field.default or value in (None, "", (), {})):
                continue
            try:
                written[key] = self._value(field.type, value)
            except _StaysBehind:
                if field.required or isinstance(model, effects.Effect):
                    raise
                if key == "do" and isinstance(model, Action):
                    raise
        if isinstance(model, effects.Set) and model.to.gives is str:
            written["to"] = model.to.tree.value
        if isinstance(model, Variant) and "text" not in written:
            written["text"] = ""
        return written

    def _value(self, shape: Any, value: Any) -> Any:
        origin, parts = get_origin(shape), get_args(shape)
        if origin in (Union, UnionType):
            return self._value(parts[0], value)
        if origin is Annotated:
            if isinstance(parts[1], Ref):
                return self.bring(parts[1].section, value)
            if parts[1] in ("text", "line"):
                return self._text(value)
            return self._value(parts[0], value)
        if origin is tuple:
            return self._list(parts[0], value)
        if origin is dict:
            return self._table(parts[0], parts[1], value)
        return self._leaf(value)

    def _leaf(self, value: Any) -> Any:
        if isinstance(value, Model):
            return self._model(value)
        if isinstance(value, Expression):
            plain = value.tree.kind == "value" and value.gives is not str
            return value.tree.value if plain else self._expression(value, value.tree)
        if isinstance(value, Span):
            low, high = value.low, value.high
            if high == MAX_NUMBER:
                return f"{low}+"
            return f"{high}-" if low == -MAX_NUMBER else f"{low}-{high}"
        return value.text if isinstance(value, Dice) else value

    def _list(self, shape: Any, values: tuple[Any, ...]) -> list[Any]:
        """Words that were written for what stays behind would be false, so they stay too."""
        kept = []
        for value in values:
            try:
                kept.append((value, self._value(shape, value)))
            except _StaysBehind:
                continue
        if len(kept) < len(values) and all(isinstance(old, effects.Say) for old, _ in kept):
            raise _StaysBehind
        return [written for _, written in kept]

    def _table(self, key_shape: Any, shape: Any, values: dict[str, Any]) -> dict[str, Any]:
        kept = {}
        for key, value in values.items():
            try:
                written = self._value(shape, value)
                kept[self._value(key_shape, key)] = written
            except _StaysBehind:
                continue
        if not kept:
            raise _StaysBehind
        return kept

    def _text(self, text: str) -> Any:
        if isinstance(text, Rotation):
            return {"shuffle" if text.shuffled else "cycle": [*map(self._text, text.versions)]}
        return "".join(
            escaped(part) if isinstance(part, str) else f"{{{self._expression(part, part.tree)}}}"
            for part in (text.parts if isinstance(text, Template) else (text,))
        )

    def _expression(self, whole: Expression, node: Node) -> str:
        name = str(node.value)
        if node.kind == "call" and name in QUESTIONS:
            return self._question(name, str(node.parts[0].value))
        parts = [self._expression(whole, part) for part in node.parts]
        match node.kind:
            case "value":
                return _literal(node.value)
            case "name":
                return self.bring("vars", name) if ("var", name) in whole.names else name
            case "dice":
                return name
            case "call":
                return f"{name}({', '.join(parts)})"
            case "not" | "negate":
                return f"({'not ' if node.kind == 'not' else '-'}{parts[0]})"
            case sign:
                return f"({f' {sign} '.join(parts)})"

    def _question(self, question: str, subject: str) -> str:
        section, gives = QUESTIONS[question]
        try:
            for each in () if section == "tags" else reversed(subjects(question, subject)):
                subject = self.bring(*each)
        except _StaysBehind:
            return _literal(gives())
        return f"{question}({_literal(subject)})"


def _literal(value: object) -> str:
    if isinstance(value, str):
        return f'"{value}"' if "'" in value else f"'{value}'"
    return str(value).lower()
