"""A record as one line of JSON, ending in a running CRC-32 of the file up to that point.

So each line can be checked by itself, and any line vouches for all before it in one quick pass.
"""

import re
from typing import Any
from zlib import crc32

from msgspec import json

from rushlight.journal.records import Record

_SUM = b',"sum":"%08x"}\n'
_SUM_SIZE = len(_SUM % 0)
SUM_MARK = re.compile(rb',"sum":"[0-9a-f]{8}"\}')

_ENCODER = json.Encoder()


def encode_line(record: Record | dict[str, Any], running: int) -> tuple[bytes, int]:
    """The line, and the running sum after it."""
    body = _ENCODER.encode(record)[:-1]
    running = crc32(body, running)
    end = _SUM % running
    return body + end, crc32(end, running)


def check(line: bytes, running: int) -> int | None:
    """The running sum after the line, or None if its checksum is wrong."""
    running = crc32(line[:-_SUM_SIZE], running)
    return crc32(_SUM % running, running) if line.endswith(_SUM % running) else None
