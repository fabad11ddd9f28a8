"""A run as plain words, for when there is no terminal to watch it in."""

from collections.abc import Iterator

from rushlight.journal.recording import Recording


def transcript(recording: Recording) -> Iterator[str]:
    yield f"{recording.last.title}: {recording.about}"
    for moment in recording.moments:
        yield f"\n> {moment.typed}" if moment.typed else ""
        yield from (line.text for line in moment.lines)
        # The everyday question says nothing that the next command does not.
        if moment.phase not in ("crawl", "ended") or moment.stakes:
            yield moment.question
    if not recording.last.ending:
        yield "\nThe run stops here, unfinished."
