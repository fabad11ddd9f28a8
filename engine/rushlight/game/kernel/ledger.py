"""State that remembers what each write replaced.

That one record gives rollback, undo and the patches in a save, at a cost that depends on what a
command changed and never on the size of the world. Values are immutable: change one by replacing
it. A table's order depends on its history, so sort its keys wherever order matters.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_origin, get_type_hints

import msgspec

V = TypeVar("V")

Changes = dict[tuple[str, str | None], Any]
"""Values by (field, None) or (table, key). None for a table's key means that it is absent."""
Patch = dict[str, Any]
"""Changes as a save holds them: `{"room": "hall", "visits": {"hall": 2}}`."""
Memo = dict[Any, Any]
"""What has been worked out from some of the fields."""
Watcher = Callable[[], None]
_Place = tuple[tuple[str, None], list[Watcher]]


class Table(dict[str, V], Generic[V]):
    """Reads like a dict. Write only with `table[key] = value`, `add`, `discard` and `empty`."""

    __slots__ = ("_before", "_name", "_watchers")

    def __init__(self, name: str, before: Changes, watchers: list[Watcher]) -> None:
        self._watchers = watchers
        self._name = name
        self._before = before

    def __setitem__(self, key: str, value: V) -> None:
        if (old := self.get(key)) is not value:
            self._before.setdefault((self._name, key), old)
            dict.__setitem__(self, key, value)
            for watcher in self._watchers:
                watcher()

    def discard(self, key: str) -> None:
        if key in self:
            self._before.setdefault((self._name, key), self.pop(key))
            for watcher in self._watchers:
                watcher()

    def empty(self) -> None:
        for key in sorted(self):
            self.discard(key)

    def add(self: "Table[int]", key: str, amount: int = 1) -> int:
        self[key] = total = self.get(key, 0) + amount
        return total


class Moment(msgspec.Struct, eq=False):
    """A point in a ledger's past. It keeps what has changed since only while someone holds it."""

    following: "Moment | None" = None
    replaced: Changes = {}


class Ledger:
    """Each annotated attribute of a subclass is a field; those typed `Table` start empty."""

    shapes: ClassVar[dict[str, tuple[bool, Any]]]
    """For each field, whether it is a table, and the type it has in a patch."""
    defaults: ClassVar[dict[str, Any]]
    """What each field that is no table starts as."""

    def __init_subclass__(cls) -> None:
        cls.shapes = _shapes(cls)
        cls.defaults = {name: vars(cls)[name] for name in cls.shapes if name in vars(cls)}
        # Python is slow to read an attribute that its class has too.
        for name in cls.defaults:
            delattr(cls, name)

    def __init__(self) -> None:
        before: Changes = {}
        # Undo keeps every command's record, and they can all share these keys.
        places: dict[str, _Place] = {name: ((name, None), []) for name in self.shapes}
        self.__dict__.update(self.defaults, _before=before, _places=places)
        self.__dict__.update(_now=Moment(), _next=Moment())
        for name, (is_table, _) in self.shapes.items():
            if is_table:
                self.__dict__[name] = Table(name, before, places[name][1])

    def __setattr__(self, name: str, value: object) -> None:
        fields = self.__dict__
        if (old := fields[name]) is not value:
            place, watchers = fields["_places"][name]
            fields["_before"].setdefault(place, old)
            fields[name] = value
            for watcher in watchers:
                watcher()

    def watch(self, names: Iterable[str], watcher: Watcher) -> None:
        """It is called after each write to any of these fields."""
        for name in names:
            self.__dict__["_places"][name][1].append(watcher)

    def memo_of(self, names: Iterable[str]) -> Memo:
        """A write to any of these fields empties it."""
        memo: Memo = {}
        self.watch(names, memo.clear)
        return memo

    def commit(self) -> Changes:
        """Starts a fresh record, and returns the old values of all that really changed."""
        fields = self.__dict__
        replaced: Changes = fields["_before"].copy()
        if replaced:
            for (name, key), old in fields["_before"].items():
                if old == (fields[name] if key is None else fields[name].get(key)):
                    del replaced[name, key]
            fields["_before"].clear()
            past, fields["_now"], fields["_next"] = fields["_now"], fields["_next"], Moment()
            past.replaced, past.following = replaced, fields["_now"]
        return replaced

    def now(self) -> Moment:
        """How things stand, with what has been written since the last commit."""
        fields = self.__dict__
        moment: Moment = fields["_next" if fields["_before"] else "_now"]
        return moment

    @contextmanager
    def as_at(self, moment: Moment) -> Iterator[None]:
        """The state reads as it did then."""
        then: Changes = {}
        while moment.following:
            for at, old in moment.replaced.items():
                then.setdefault(at, old)
            moment = moment.following
        record = self.__dict__["_before"]
        today, unsettled = self.current(then), dict(record)
        self.write(then)
        try:
            yield
        finally:
            self.write(today)
            record.clear()
            record.update(unsettled)

    def rollback(self) -> None:
        self.write(self.commit())
        self.commit()

    def since_commit(self) -> Changes:
        """The new values of all that has been written."""
        return self.current(self.__dict__["_before"])

    def current(self, places: Changes) -> Changes:
        """Today's values in the same places."""
        fields = self.__dict__
        return {(n, k): fields[n] if k is None else fields[n].get(k) for n, k in places}

    def write(self, changes: Changes) -> None:
        for (name, key), value in changes.items():
            if key is None:
                setattr(self, name, value)
            elif value is None:
                self.__dict__[name].discard(key)
            else:
                self.__dict__[name][key] = value

    def snapshot(self) -> Patch:
        """The patch that turns a new state into this one."""
        whole: Patch = {}
        for name, (is_table, _) in self.shapes.items():
            value = self.__dict__[name]
            if is_table and value:
                whole[name] = dict(sorted(value.items()))
            elif not is_table and value != self.defaults[name]:
                whole[name] = value
        return whole

    @classmethod
    def decode(cls, patch: Mapping[str, Any]) -> Changes:
        """Changes from a patch that came out of JSON. Raises ValueError if it has a wrong shape."""
        changes: Changes = {}
        for name, raw in patch.items():
            if name not in cls.shapes:
                raise ValueError(f"the state has no field '{name}'")
            is_table, shape = cls.shapes[name]
            try:
                value = msgspec.convert(raw, shape)
            except msgspec.ValidationError as error:
                raise ValueError(f"state field '{name}': {error}") from None
            changes |= (
                {(name, k): v for k, v in value.items()} if is_table else {(name, None): value}
            )
        return changes


def as_patch(changes: Changes) -> Patch:
    """Ready for `msgspec.json.encode`."""
    patch: Patch = {}
    for (name, key), value in changes.items():
        if key is None:
            patch[name] = value
        else:
            patch.setdefault(name, {})[key] = value
    return patch


def _shapes(ledger: type) -> dict[str, tuple[bool, Any]]:
    found: dict[str, tuple[bool, Any]] = {}
    for name, hint in get_type_hints(ledger).items():
        if get_origin(hint) is Table:
            entries: Any = dict
            found[name] = (True, entries[str, get_args(hint)[0] | None])
        elif get_origin(hint) is not ClassVar:
            found[name] = (False, hint)
    return found
