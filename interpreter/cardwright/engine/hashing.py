"""Hashes that are the same in every process, and in the bots' kernel."""

from typing import Any
from zlib import crc32

#: A text's code is this tag, a checksum, and in the low bits its length.
TEXT = 1 << 54
TEXT_LENGTH_BITS = 24
MULTIPLIER, INCREMENT = 0x2545F4914F6CDD1D, 0x9E3779B9
MIXED_BITS, HASH_BITS = (1 << 63) - 1, (1 << 53) - 1


def text_code(text: str) -> int:
    if not text:
        return 0
    checksum = crc32(text.encode(errors="surrogatepass")) >> 2
    return TEXT | checksum << TEXT_LENGTH_BITS | len(text)


def hashed(so_far: int, value: int) -> int:
    mixed = ((so_far ^ value) * MULTIPLIER + INCREMENT) & MIXED_BITS
    return (mixed ^ mixed >> 29) & HASH_BITS


def deeply_hashed(so_far: int, value: Any) -> int:
    if isinstance(value, int):
        return hashed(so_far, value)
    if isinstance(value, str):
        return hashed(so_far, text_code(value))
    for item in value:
        so_far = deeply_hashed(so_far, item)
    return hashed(so_far, len(value))
