"""A built-in bot as one integer: its kind, its switches and its effort."""

NAMES = ("random", "novice", "club", "expert")
RANDOM, NOVICE, CLUB, EXPERT = range(len(NAMES))

CLUB_PARTS = (
    *("doubling", "declarations", "competing", "counting", "drawing"),
    *("masters", "feeding", "guards", "last-ten", "belots"),
)
EXPERT_PARTS = ("doubling", "learned-play", "leaning", "reading", "game-points", "tie-break")
HABITS = ("doubles", "overbids")
"""What a sparring partner always does."""
SWITCHES = (*CLUB_PARTS, *EXPERT_PARTS[1:], *HABITS)
DOUBLING, DECLARATIONS, COMPETING, COUNTING, DRAWING = range(5)
MASTERS, FEEDING, GUARDS, LAST_TEN, BELOTS = range(5, 10)
LEARNED_PLAY, LEANING, READING, GAME_POINTS, TIE_BREAK, DOUBLES, OVERBIDS = range(10, 17)


def switch(number: int) -> int:
    return 4 << number


def with_effort(effort: int) -> int:
    return effort << 32


def kind_of(bot: int) -> int:
    return bot & 3


def uses(bot: int, part: int) -> bool:
    return not bot & switch(part)


def always(bot: int, habit: int) -> bool:
    return bot & switch(habit) != 0


def effort_of(bot: int) -> int:
    return bot >> 32
