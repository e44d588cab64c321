"""How every percentage on the site is rounded. The browser's copy is in `src/percentages.ts`."""


def whole_percent(part: float, whole: float = 1) -> int:
    """Rounds half up, but gives 0 or 100 only when that is exact: 199 of 200 is 99."""
    if part <= 0:
        return 0
    if part >= whole:
        return 100
    return min(max(int((200 * part + whole) // (2 * whole)), 1), 99)
