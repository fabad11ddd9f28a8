"""The report as a page of text and bars."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rushlight.content.text import capital, counted, one_line, printable
from rushlight.game.time.rounds import duration
from rushlight.shell import quoted
from rushlight.workshop.playtest.report import Problem, Report, interval, ranked, spread
from rushlight.workshop.playtest.runs import GUIDED, command_limit

_EIGHTHS = " ▏▎▍▌▋▊▉"
_MAX_ROWS = 8
_MAX_IDS = 60

Row = tuple[str, float, str]
"""A label, the share of the bar to fill, and the figures that follow it."""


def draw(report: Report, width: int, ascii: bool) -> str:
    page = _Page(report, max(30, min(width, 100)), ascii)
    parts = (
        *(page.heading(), page.outcomes(), page.endings(), page.length(), page.deaths()),
        *(page.heroes(), page.darkness(), page.coverage(), page.errors()),
    )
    return printable("\n\n".join(text for part in parts if (text := "\n".join(part))))


def _percent(share: float) -> str:
    """Never 0% for something that happened, nor 100% for something that did not always."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


class _Page:
    def __init__(self, report: Report, width: int, ascii: bool) -> None:
        self.report = report
        self.width = width
        self.ascii = ascii

    def prose(self, text: str, indent: str = "") -> list[str]:
        return textwrap.wrap(
            text,
            self.width,
            initial_indent=indent,
            subsequent_indent=indent * 2,
            break_on_hyphens=False,
            break_long_words=False,
        )

    def bar(self, share: float, cells: int) -> str:
        if self.ascii:
            return ("#" * max(share > 0, round(share * cells))).ljust(cells)
        whole, part = divmod(max(share > 0, round(share * cells * 8)), 8)
        return ("█" * whole + _EIGHTHS[part].strip()).ljust(cells)

    def chart(self, title: str, rows: Sequence[Row]) -> Iterator[str]:
        if not rows:
            return
        yield from self.prose(title)
        figures = max(len(row[2]) for row in rows)
        labels = max(8, min(24, self.width - figures - 12))
        cells = max(0, min(36, self.width - labels - figures - 4))
        for label, share, said in rows:
            label = one_line(label)
            label = label if len(label) <= labels else f"{label[: labels - 2]}.."
            yield f"  {label:{labels}} {self.bar(share, cells) if cells else ''} {said}".rstrip()

    def shares(self, counts: Mapping[str, int], total: int, most: int = _MAX_ROWS) -> list[Row]:
        listed = list(counts.items())
        if len(listed) > most:
            rest = listed[most - 1 :]
            listed[most - 1 :] = [(f"{len(rest)} others", sum(n for _, n in rest))]
        return [(id, n / total, f"{_percent(n / total):>4} {n:5}") for id, n in listed]

    def heading(self) -> Iterator[str]:
        report, brief = self.report, self.report.brief
        runs = counted(report.runs, f"{brief.policy} run")
        yield from self.prose(
            f"{one_line(report.world.adventure.title)}: {runs}"
            f" under {report.world.pack.pack.id}, from seed {brief.seed}"
        )
        if report.runs < brief.runs:
            yield from self.prose(f"Stopped early: {brief.runs} were asked for.")
        if brief.policy in GUIDED and not report.guided:
            yield from self.prose(
                "No way to win was found, so the careful player explored. --route can give one."
            )

    def outcomes(self) -> Iterator[str]:
        report, rows = self.report, []
        counts = {"Won": report.wins, "Died": report.deaths, "Lost": report.losses}
        counts |= {"Unfinished": report.unfinished, "Errors": report.errors}
        for name, count in counts.items():
            if count or name in ("Won", "Died"):
                low, high = interval(count, report.runs)
                share = count / report.runs
                rows.append((name, share, f"{_percent(share):>4} ({low * 100:.0f}-{high:.0%})"))
        yield from self.chart("Outcomes, with 95% intervals", rows)
        if report.lesser_wins:
            yield from self.prose(f"Lesser wins: {report.lesser_wins} of {report.wins}.", "  ")
        if report.wins == report.lesser_wins and report.brief.policy not in GUIDED:
            yield from self.prose("This player is not told the way. Try --policy careful.", "  ")

    def endings(self) -> Iterator[str]:
        report, written = self.report, self.report.world.adventure.endings
        counts = {
            id + " (win)" * (id in written and written[id].win): count
            for id, count in ranked(report.endings).items()
        }
        yield from self.chart("Endings", self.shares(counts, report.runs, 20))
        if report.unfinished:
            limit = command_limit(report.world, report.brief)
            yield from ([""] if counts else [])
            yield from self.chart(
                f"Where runs were stopped, unfinished after {limit} commands",
                self.shares(ranked(report.stalled), report.unfinished),
            )

    def length(self) -> Iterator[str]:
        report = self.report
        commands, minutes = spread(report.commands), spread(report.minutes)
        # The longest tenth share the last bar, so that one straggler cannot flatten the rest.
        reach = commands["p90"] - commands["min"]
        step = next(n * 10**p for p in range(12) for n in (1, 2, 5) if n * 10**p * 7 > reach)
        first, last = commands["min"] // step, commands["p90"] // step + 1
        bins = Counter(min(last, each // step) for each in report.commands)
        rows: list[Row] = []
        for n in range(first, max(bins) + 1):
            span = " or more" if n == last else (f"-{n * step + step - 1}" if step > 1 else "")
            figures = f"{_percent(bins[n] / report.runs):>4} {bins[n]:5}"
            rows.append((f"{n * step}{span}", bins[n] / max(bins.values()), figures))
        yield from self.chart("Length in commands", rows)
        yield from self.prose(
            f"The median run takes {counted(commands['median'], 'command')}, "
            f"and {duration(minutes['median'])} in the game.",
            "  ",
        )

    def deaths(self) -> Iterator[str]:
        report = self.report
        if report.deaths:
            rooms, causes = ranked(report.death_rooms), ranked(report.death_causes)
            yield from self.chart("Where heroes die", self.shares(rooms, report.deaths))
            yield ""
            yield from self.chart("What kills them", self.shares(causes, report.deaths))

    def heroes(self) -> Iterator[str]:
        """Only with enough runs of each for the differences to mean something."""
        report = self.report
        if report.wins and report.runs >= 20 * len(report.heroes):
            rows = [
                (id, share, f"{_percent(share):>4} of {runs}")
                for id, runs in sorted(report.heroes.items())
                for share in [report.winners[id] / runs]
            ]
            yield from self.chart("Wins by background", sorted(rows, key=lambda row: -row[1]))

    def darkness(self) -> Iterator[str]:
        report = self.report
        time, runs = report.dark_minutes / max(1, report.waking_minutes), report.benighted
        rows = [("Of waking time", time), ("Runs with any", runs / report.runs)]
        yield from self.chart("In the dark", [(name, n, f"{_percent(n):>4}") for name, n in rows])

    def coverage(self) -> Iterator[str]:
        kinds = self.report.coverage()
        missed = {kind: [id for id in ids if not ids[id]] for kind, ids in kinds.items()}
        rows: list[Row] = []
        for kind, ids in kinds.items():
            reached = len(ids) - len(missed[kind])
            rows.append((capital(kind), reached / len(ids), f"{reached:4} of {len(ids)}"))
        yield from self.chart("Content reached", rows)
        yield ""
        yield "Never reached" if any(missed.values()) else "Everything was reached."
        for kind, unmet in missed.items():
            if unmet:
                more = (
                    f", and {len(unmet) - _MAX_IDS} more (see --json)"
                    if len(unmet) > _MAX_IDS
                    else ""
                )
                yield from self.prose(f"{capital(kind)}: {', '.join(unmet[:_MAX_IDS])}{more}", "  ")

    def errors(self) -> Iterator[str]:
        report = self.report
        yield f"Errors in {counted(report.errors, 'run')}" if report.errors else "No errors."
        for problem in report.problems:
            yield from self.prose(
                f"{capital(problem.fault.kind)} in {problem.room}, "
                f"{counted(problem.runs, 'run')}: {problem.fault.message}",
                "  ",
            )
            yield from (f"    {line}" for line in _repeating(problem))


def _repeating(problem: Problem) -> Iterator[str]:
    if problem.save:
        yield f"To see it: rushlight resume {quoted(problem.save)}"
        if problem.fault.command:
            yield f"then type: {problem.fault.command}"
    elif problem.fault.at_start:
        yield f"To see it, start a new run with --quick --seed {problem.seed}"
    else:
        yield f"To see it, playtest again with --show {problem.seed}"
