"""Seeded dice. A face is a hash of seed, purpose, attempt and place in the throw.

Nothing is carried from one throw to the next, so a run resumes in constant time, is the same on
every Python version, and no detour can burn off a bad roll.
"""

from hashlib import blake2b


def faces(seed: str, purpose: str, attempt: int, count: int, sides: int) -> tuple[int, ...]:
    stem = f"{seed}\0{purpose}\0{attempt}\0"
    found = []
    for die in range(count):
        digest = blake2b(f"{stem}{die}".encode(), digest_size=8).digest()
        found.append(int.from_bytes(digest) % sides + 1)
    return tuple(found)
