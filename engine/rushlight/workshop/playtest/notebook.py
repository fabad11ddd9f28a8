"""What an explorer has learnt of the map, and of what is still to be tried where."""

from collections import deque
from collections.abc import Callable, Container

from rushlight.game.kernel.state import Ids

Spot = tuple[str, Ids]
"""An order and the room where it is given. The room is empty where it makes no difference."""
_ANYWHERE = frozenset(("act", "use", "buy", "sell", "rule"))


def spot(room: str, order: Ids) -> Spot:
    return ("" if order[0] in _ANYWHERE else room), order


class Notebook:
    def __init__(self) -> None:
        self.leads: dict[str, dict[str, str]] = {}  # room, direction, and where it came out
        self.offers: dict[str, list[Ids]] = {}  # what could be done there at the last visit

    def toward(
        self, here: str, wanted: Callable[[str, Ids], bool], shut: Container[Spot] = ()
    ) -> Ids:
        """The first move toward the nearest other room with something wanted. Empty if none."""
        first: dict[str, Ids] = {here: ()}
        frontier = deque(first)
        while frontier:
            room = frontier.popleft()
            if room != here and any(wanted(room, order) for order in self.offers.get(room, ())):
                return first[room]
            for heading, beyond in self.leads.get(room, {}).items():
                if beyond not in first and (room, ("go", heading)) not in shut:
                    first[beyond] = first[room] or ("go", heading)
                    frontier.append(beyond)
        return ()
