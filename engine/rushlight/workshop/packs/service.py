"""One question to the Anthropic API, answered or given up within one time-out."""

import math
import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TYPE_CHECKING, Any

from rushlight.content.text import one_line
from rushlight.workshop.packs.edits import FixError

if TYPE_CHECKING:
    from anthropic import Anthropic, APIStatusError

DEFAULT_SECONDS = 90.0
OR_BUILT_IN = "--compiler grammar needs no service."

_USUAL_PAUSE = 0.5
_STATUSES = {
    401: "The Anthropic API did not accept ANTHROPIC_API_KEY. Check the key.",
    402: "The Anthropic API asks for payment on this account.",
    403: "The Anthropic API refused the request.",
    404: "The Anthropic API has no model '{model}'. Choose one with --model or RUSHLIGHT_MODEL.",
    429: "The Anthropic API's rate limit has been reached.",
    529: "The Anthropic API is overloaded.",
}


def api_key() -> str:
    return os.environ.get("ANTHROPIC_API_KEY", "").strip()


def ask(request: dict[str, Any], tell: Callable[[str], None]) -> bytes:
    """The body of the reply. `tell` is given a line before any pause."""
    key, seconds = api_key(), _seconds()
    if not key:
        raise FixError(f"Set ANTHROPIC_API_KEY to have Claude compile fixes. {OR_BUILT_IN}")
    if not (key.isascii() and key.isprintable()):
        raise FixError("ANTHROPIC_API_KEY has characters that no key has. Copy it again.")
    try:
        import anthropic
    except ImportError:
        raise FixError(
            "ANTHROPIC_API_KEY is set, but the anthropic package is missing. "
            f"Install it with: pip install 'rushlight[anthropic]'. {OR_BUILT_IN}"
        ) from None
    try:
        # The SDK's own retries pause in silence, and outside the time-out.
        with anthropic.Anthropic(api_key=key, timeout=seconds, max_retries=0) as client:
            return _with_one_retry(client, request, time.monotonic() + seconds, tell)
    except (anthropic.APITimeoutError, TimeoutError):
        problem = f"The Anthropic API did not answer within {seconds:g} seconds."
    except anthropic.APIConnectionError:
        problem = "The Anthropic API could not be reached, or the connection broke."
    except anthropic.APIStatusError as error:
        problem = _status_problem(error, request["model"])
    except Exception as error:
        # The SDK passes on its HTTP library's own errors, as for a malformed proxy or base URL.
        problem = f"The anthropic package could not make the request: {one_line(str(error))[:300]}."
    raise FixError(f"{problem.replace(key, '[the key]')} {OR_BUILT_IN}")


def _with_one_retry(
    client: "Anthropic", request: dict[str, Any], deadline: float, tell: Callable[[str], None]
) -> bytes:
    from anthropic import APIConnectionError, APIStatusError

    try:
        return _send(client, request, deadline)
    except (APIConnectionError, APIStatusError) as error:
        pause = _USUAL_PAUSE
        if isinstance(error, APIStatusError):
            if error.status_code < 500 and error.status_code not in (408, 409, 429):
                raise
            pause = _pause_asked(error) or pause
        if time.monotonic() + pause >= deadline:
            raise
    tell(f"The Anthropic API is busy or out of reach. Trying again in {pause:g} seconds.")
    time.sleep(pause)
    return _send(client, request, deadline)


def _send(client: "Anthropic", request: dict[str, Any], deadline: float) -> bytes:
    """On a thread, because the SDK times each read and so never gives up on a trickle."""
    reply: Future[bytes] = Future()

    def send() -> None:
        try:
            reply.set_result(client.messages.with_raw_response.create(**request).read())
        except Exception as error:
            reply.set_exception(error)

    Thread(target=send, daemon=True).start()
    return reply.result(deadline - time.monotonic())


def _pause_asked(error: "APIStatusError") -> float:
    for header, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if (pause := _number(error.response.headers.get(header, "")) / per_second) > 0:
            return pause
    return 0


def _status_problem(error: "APIStatusError", model: str) -> str:
    code = error.status_code
    parts = [_STATUSES.get(code, f"The Anthropic API gave error {code}.").format(model=model)]
    # The key is hidden before the cut, which could otherwise leave part of it.
    reason = one_line(str(error.api_message or "")).replace(api_key(), "[the key]")
    if reason:
        parts.append(f"It said: {reason[:300].rstrip('.')}.")
    if (pause := _pause_asked(error)) >= 1:
        parts.append(f"It asks for a wait of {pause:g} seconds.")
    return " ".join(parts)


def _number(written: str) -> float:
    try:
        return float(written)
    except ValueError:
        return math.nan


def _seconds() -> float:
    written = os.environ.get("RUSHLIGHT_MODEL_TIMEOUT", "")
    seconds = _number(written) if written else DEFAULT_SECONDS
    if not 0 < seconds <= 3_600:
        raise FixError(f"RUSHLIGHT_MODEL_TIMEOUT is '{written}'. Give it seconds, up to 3600.")
    return seconds
