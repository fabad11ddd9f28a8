"""The Python side of the page: a request in, and a reply out, both as JSON.

The worker stores `store.unstored()` before it passes a reply on, and calls `put_back` if it cannot.
Bytes cross as Latin-1 strings, which JSON can carry.
"""

import traceback
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, json, structs

from rushlight.errors import RushlightError
from rushlight.game.explore import scene
from rushlight.journal import list_saves
from rushlight.journal.copying import branch
from rushlight.journal.memory import MemoryStore
from rushlight.journal.reader import Damaged
from rushlight.journal.recording import Recording
from rushlight.web.edition import Edition, Options
from rushlight.web.uploads import take_in
from rushlight.web.views import Download, RealLight, Reply, live_turn
from rushlight.web.visit import Visit
from rushlight.web.watching import Viewer

if TYPE_CHECKING:
    from rushlight.web.charts import Mapper

_MOST_COMPLETIONS = 8

Errand = Literal[
    "open", "send", "mind", "pause", "complete", "sheet", "chart", "menu",
    "runs", "resume", "download", "export", "upload", "recover", "delete",
    "watch", "go", "branch", "leave",
]  # fmt: skip


class Request(Struct, frozen=True):
    do: Errand
    text: str = ""
    save: str = ""
    at: int = 0
    alone: bool = False
    """An export leaves out commands and dice."""
    options: Options = Options()


class Driver:
    def __init__(self, edition_file: str) -> None:
        self.store = MemoryStore()
        self.visit = Visit(json.decode(Path(edition_file).read_bytes(), type=Edition), self.store)
        self._mapper: Mapper | None = None
        self._file = b""
        self._in_play: Path | None = None  # the run that was on the page before this request

    def load(self, name: str, data: str, written: float) -> None:
        self.store.load(name, data.encode("latin-1"), datetime.fromtimestamp(written))

    def hold(self, upload: bytes) -> None:
        """The file for the next `upload` or `recover`."""
        self._file = bytes(upload)

    def answer(self, asked: str) -> str:
        request, visit = json.decode(asked, type=Request), self.visit
        self._in_play = visit.sitting.run.path if visit.sitting else None
        try:
            reply: Reply = getattr(self, f"_{request.do}")(request)
        except RushlightError as error:
            reply = Reply(
                error=str(error), recoverable=isinstance(error, Damaged) and error.line > 2
            )
        except Exception as error:
            # One bad run must not lock the reader out of the others.
            traceback.print_exc()
            reply = Reply(error=f"That could not be done: Rushlight has a fault ({error!r:.200}).")
            if request.do == "open":
                reply.view = visit.menu(start=False)
        return self._encoded(reply)

    def writes(self) -> str:
        """What is to be stored."""
        unstored = self.store.unstored()
        return json.encode(
            [(w.name, w.offset, w.data.decode("latin-1")) for w in unstored]
        ).decode()

    def confirm(self) -> None:
        self.store.confirm(len(self.store.unstored()))

    def put_back(self) -> str:
        """Undoes the last request, whose writes could not be stored."""
        visit = self.visit
        if visit.sitting:
            visit.sitting.close()
        visit.now = None
        self.store.abandon()
        view = visit.resume(self._in_play) if self._in_play else visit.menu(start=False)
        return self._encoded(Reply(view))

    def _encoded(self, reply: Reply) -> str:
        reply.notices, self.visit.notices = self.visit.notices, []
        if sitting := self.visit.sitting:
            reply.notices += sitting.take_notices()
            seconds = sitting.light_seconds()
            if seconds is not None and sitting.frame.status.light and not sitting.frame.ending:
                reply.real_light = RealLight(seconds, sitting.paused)
        return json.encode(reply).decode()

    # Playing

    def _open(self, request: Request) -> Reply:
        return Reply(self.visit.open(request.options))

    def _menu(self, _: Request) -> Reply:
        return Reply(self.visit.menu())

    def _send(self, request: Request) -> Reply:
        return Reply(self.visit.send(request.text))

    def _mind(self, _: Request) -> Reply:
        sitting = self.visit.sitting
        frame = sitting.mind() if sitting else None
        return Reply(self.visit.view(sitting, live_turn("", frame)) if sitting and frame else None)

    def _pause(self, _: Request) -> Reply:
        if (sitting := self.visit.sitting) and sitting.real_time:
            sitting.send("pause")
        return Reply()

    def _complete(self, request: Request) -> Reply:
        from rushlight.language.completion import complete

        if not (sitting := self.visit.sitting):
            return Reply()
        found = complete(sitting.run.game.crawl, request.text, sitting.frame.choices)
        return Reply(completions=[line for line, _ in found[:_MOST_COMPLETIONS]])

    def _sheet(self, _: Request) -> Reply:
        crawl = self.visit.crawl()
        return Reply(sheet=scene.sheet(crawl) if crawl else None)

    def _chart(self, _: Request) -> Reply:
        from rushlight.web.charts import Mapper

        self._mapper, crawl = self._mapper or Mapper(), self.visit.crawl()
        return Reply(chart=self._mapper.draw(crawl) if crawl else None)

    # Saves

    def _runs(self, _: Request) -> Reply:
        runs = list_saves(self.store)
        return Reply(runs=[structs.asdict(run) | {"path": run.path.name} for run in runs])

    def _resume(self, request: Request) -> Reply:
        return Reply(self.visit.resume(Path(request.save)))

    def _download(self, request: Request) -> Reply:
        data = self.store.read(Path(request.save)).read()
        return Reply(download=Download(request.save, data.decode("latin-1")))

    def _export(self, request: Request) -> Reply:
        from rushlight.workshop.story import story_text

        with Recording(Path(request.save), self.store) as recording:
            name = recording.path.with_suffix(request.text).name
            story = story_text(recording, request.text, alone=request.alone).encode()
        return Reply(download=Download(name, story.decode("latin-1")))

    def _upload(self, request: Request) -> Reply:
        mend = request.do == "recover"
        save = take_in(request.save, self._file, self.store, self.visit.edition, mend=mend)
        return Reply(self.visit.resume(save))

    _recover = _upload

    def _delete(self, request: Request) -> Reply:
        save, visit = Path(request.save), self.visit
        watched = isinstance(visit.now, Viewer) and visit.now.recording.path == save
        in_use = watched or self._in_play in (save, None)
        if in_use:
            visit.menu(start=False)
        self.store.forget(save.name)
        return Reply(visit.menu(start=False) if in_use else None)

    # Replays

    def _watch(self, request: Request) -> Reply:
        return Reply(self.visit.watch(Path(request.save)))

    def _go(self, request: Request) -> Reply:
        viewer = self.visit.now
        return Reply(viewer.go(request.at) if isinstance(viewer, Viewer) else None)

    def _branch(self, _: Request) -> Reply:
        if not isinstance(viewer := self.visit.now, Viewer):
            return Reply()
        moment = viewer.recording.moments[viewer.at or 0]
        view = self.visit.resume(branch(viewer.recording.path, moment.offset, store=self.store))
        self.visit.notices.append("This is a new run. The one you were watching stays as it is.")
        return Reply(view)

    def _leave(self, _: Request) -> Reply:
        return Reply(self.visit.leave_replay())
