"""Working through a large array in pieces that stay in the processor's cache."""

BYTES_IN_CACHE = 1 << 19


def blocks(
    rows: int, bytes_per_row: int, *, least: int = 1, most: int = BYTES_IN_CACHE
) -> list[slice]:
    """Cut `rows` into slices, each of `least` to `most` rows but for the last."""
    step = min(most, max(least, BYTES_IN_CACHE // max(1, bytes_per_row)))
    return [slice(start, start + step) for start in range(0, rows, step)]
