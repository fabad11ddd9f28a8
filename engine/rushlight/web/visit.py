"""One visit to the page, which is at any moment in the menu, a run in play, or a replay."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import assert_never

from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.journal import list_saves
from rushlight.journal.memory import MemoryStore
from rushlight.journal.recording import Recording
from rushlight.journal.worlds import texts_of
from rushlight.play.frames import Frame
from rushlight.sitting import Sitting
from rushlight.sitting.menu import Chosen, Leave, Menu, NewGame, Question, Resume, Watch
from rushlight.sitting.sitting import ONWARD
from rushlight.web.edition import Edition, Options
from rushlight.web.views import Offer, Turn, View, live_turn, past_turn
from rushlight.web.watching import Viewer

_TURNS_RECALLED = 30
_REPLAY, _MENU, _BACK = "replay", "menu", "back"


class Visit:
    def __init__(self, edition: Edition, store: MemoryStore) -> None:
        self.edition, self.store = edition, store
        self.options = Options()
        self.now: Menu | Sitting | Viewer | None = None
        self.notices: list[str] = []
        self._opening: Question | None = None
        self._first: Question | None = None  # the first that was put to the reader
        self._left: Path | None = None  # the run to go back to after a replay

    @property
    def sitting(self) -> Sitting | None:
        return self.now if isinstance(self.now, Sitting) else None

    def crawl(self) -> Crawl | None:
        if isinstance(self.now, Viewer):
            return self.now.crawl()
        return self.sitting.run.game.crawl if self.sitting else None

    def open(self, options: Options) -> View:
        """Goes on with the latest run, so that a reload loses no place."""
        self.options = options
        latest = next(iter(list_saves(self.store)), None)
        try:
            if latest:
                return self.resume(latest.path)
            if chosen := options.chosen(self.edition):
                return self._follow(chosen)
        except RushlightError as error:
            self.notices.append(str(error))
        return self.menu()

    def menu(self, *, start: bool = True) -> View:
        """A lone option is taken, unless that would `start` a game that is not wanted."""
        menu = self.edition.menu(self.store)
        self._change_to(menu)
        self._opening = menu.question
        if start and len(menu.question.options) == 1 and (chosen := menu.send("")):
            return self._follow(chosen)
        self._first = menu.question
        return self._menu_view(menu)

    def send(self, line: str) -> View:
        if isinstance(self.now, Sitting):
            return self._play(self.now, line)
        if not isinstance(self.now, Menu):
            return self.leave_replay()
        past_the_last = line.strip() == str(len(self.now.question.options) + 1)
        chosen = self.now.send(_BACK if past_the_last and self._can_go_back(self.now) else line)
        return self._follow(chosen) if chosen else self._menu_view(self.now, line)

    def resume(self, save: Path) -> View:
        if self.sitting and self.sitting.run.path == save:
            self._change_to(None)
        sitting = self.edition.resume(save, self.store)
        self._change_to(sitting)
        view = self.recall(sitting)
        outdated = (
            self.edition.id and texts_of(sitting.run.game.crawl.adventure) != self.edition.texts
        )
        if outdated and not sitting.frame.ending:
            view = self._update(sitting, view)
        return view

    def recall(self, sitting: Sitting) -> View:
        """The run where it stands, with the turns that led there."""
        with Recording(sitting.run.path, self.store) as recording:
            moments = recording.moments
        view = self.view(sitting, *map(past_turn, moments[-_TURNS_RECALLED:]))
        view.afresh, view.earlier = True, len(moments) > _TURNS_RECALLED
        return view

    def watch(self, save: Path) -> View:
        left = self.sitting.run.path if self.sitting else self._left
        viewer = Viewer(Recording(save, self.store))
        self._change_to(viewer)
        self._left = left
        return viewer.go(0)

    def leave_replay(self) -> View:
        return (
            self.resume(self._left)
            if self._left in self.store.saves() and self._left
            else self.menu()
        )

    def view(self, sitting: Sitting, *turns: Turn) -> View:
        crawl, frame = sitting.run.game.crawl, sitting.frame
        return View(
            frame.as_dict(),
            frame.question.rpartition("\n")[2],
            turns,
            offers=self._offers(sitting),
            hero=crawl.state.name,
            adventure=crawl.adventure.id,
            title=crawl.adventure.title if frame.status.room else "",
            save=sitting.run.path.name,
            can_undo=not crawl.settings.ironman,
        )

    def _change_to(self, now: Menu | Sitting | Viewer | None) -> None:
        if isinstance(self.now, Viewer):
            self.now.recording.close()
        elif self.sitting:
            self.sitting.close()
        self.now, self._left = now, None

    def _menu_view(self, menu: Menu, typed: str = "") -> View:
        # The cover has already said what the opening question says.
        asked = "What will it be?" if menu.question is self._opening else menu.question.text
        told, _, question = asked.rpartition("\n")
        turns = [Turn(stakes=told)] if told else []
        turns += [Turn(one_line(typed), error=menu.error)] if menu.error else []
        frame = menu.as_dict()
        if self._can_go_back(menu):
            frame["choices"].append(Offer(_BACK, "Back"))
        return View(frame, question, turns, afresh=True)

    def _can_go_back(self, menu: Menu) -> bool:
        return menu.question is not self._opening and menu.question is not self._first

    def _follow(self, chosen: Chosen) -> View:
        match chosen:
            case NewGame():
                sitting = self.edition.start(self.options.game(chosen), self.store)
                self._change_to(sitting)
                view = self.view(sitting, live_turn("", sitting.frame))
                view.afresh = True
                return view
            case Resume():
                return self.resume(chosen.save)
            case Watch():
                return self.watch(chosen.save)
            case Leave():
                return self.menu()
        assert_never(chosen)

    def _play(self, sitting: Sitting, line: str) -> View:
        before, offers = sitting.frame, self._offers(sitting)
        meant = _meant(line.strip(), before, offers)
        if offers and meant == _REPLAY:
            return self.watch(sitting.run.path)
        if (offers and meant == _MENU) or sitting.is_farewell(line):
            return self.menu()
        frame = sitting.send(meant if offers else line)
        return self.view(sitting, live_turn(one_line(meant)[:200], frame, before))

    def _offers(self, sitting: Sitting) -> list[Offer]:
        ending = sitting.frame.ending
        if not ending:
            return []
        offers = []
        if ending.win and not self.edition.id:
            offers.append(Offer(ONWARD, "Onward, to town and another adventure"))
        if not sitting.run.game.crawl.settings.ironman:
            offers.append(Offer("undo", "Undo the last move"))
        return [*offers, Offer(_REPLAY, "Watch the replay"), Offer(_MENU, "Play again")]

    def _update(self, sitting: Sitting, view: View) -> View:
        """Carries a run onto the version now published, if all that it needs is still there."""
        with suppress(RushlightError):
            frame = sitting.run.move_to(self.edition.adventure)
            moved = self.view(sitting, *view.turns, live_turn("", frame))
            moved.afresh, moved.earlier = True, view.earlier
            return moved
        self.notices.append(
            "This adventure has a new version, which your run does not fit just now. "
            "It goes on in the version that it has. A new game will use the new one."
        )
        return view


def _meant(line: str, frame: Frame, offers: list[Offer]) -> str:
    """For a number or a bare Enter, the command that it picks."""
    choices: Sequence[Offer | Choice] = offers or frame.choices
    if not line:
        return next((choice.command for choice in choices if choice.default), "")
    return next((each.command for n, each in enumerate(choices, 1) if str(n) == line), line)
