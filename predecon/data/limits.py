"""The limits on input that is shown on screen."""

MAX_SCREEN_POINTS = 50_000
MAX_SCREEN_ATTRIBUTES = 32
MAX_SCREEN_BYTES = 20 * 2**20
SCREEN_LIMIT_MESSAGE = (
    f"The screen takes up to {MAX_SCREEN_POINTS:,} points and {MAX_SCREEN_BYTES >> 20} MB. "
    "For more, use the command line: predecon cluster FILE --eps E --minpts M"
)


def check_screen_dimension(dimension: int) -> None:
    if not 2 <= dimension <= MAX_SCREEN_ATTRIBUTES:
        raise ValueError(f"The screen takes 2 to {MAX_SCREEN_ATTRIBUTES} attributes, got {dimension:,}.")


def check_screen_limits(*, point_count: int = 0, byte_count: int = 0) -> None:

    if point_count > MAX_SCREEN_POINTS or byte_count > MAX_SCREEN_BYTES:
        raise ValueError(SCREEN_LIMIT_MESSAGE)
