"""Operations on sets held as bit masks. The kernel maps each to a machine instruction."""

WORD = (1 << 62) - 1
"""Sums of two such words fit a signed 64-bit integer, so Python and compiled code agree."""


class Table(tuple[int, ...]):
    """A constant look-up table. Compiled code does not check its index."""

    __slots__ = ()


def count(mask: int) -> int:
    return mask.bit_count()


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def nth(mask: int, n: int) -> int:
    """The member with `n` lower ones, in a set of at most nine."""
    for _ in range(n):
        mask &= mask - 1
    return lowest(mask)


def times(a: int, b: int) -> int:
    """The product, wrapped to a word."""
    return a * b & WORD
