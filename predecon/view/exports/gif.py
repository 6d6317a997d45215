"""A run as an animated GIF, from frames that the frontend has drawn."""

import io

lazy from PIL import Image

_MAX_FRAME_COUNT = 120
_MAX_FRAME_PIXELS = 2_000_000
_LAST_FRAME_MILLISECONDS = 4000


class GifBuilder:
    """Takes one frame at a time, so that no message grows with the length of the run."""

    def __init__(self) -> None:
        self._frames: list[Image.Image] = []
        self._durations: list[int] = []

    def add_frame(self, png: bytes, milliseconds: int) -> None:
        if len(self._frames) >= _MAX_FRAME_COUNT:
            raise ValueError(f"A GIF takes up to {_MAX_FRAME_COUNT} frames.")
        try:
            image = Image.open(io.BytesIO(png), formats=["PNG"])
            if image.width * image.height > _MAX_FRAME_PIXELS:
                raise ValueError(
                    f"A GIF frame takes up to {_MAX_FRAME_PIXELS:,} pixels, got {image.width} × {image.height}."
                )
            self._frames.append(image.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE))
        except OSError, Image.DecompressionBombError:
            raise ValueError("A frame of the animation arrived damaged. Please try again.") from None
        self._durations.append(min(max(milliseconds, 20), 10_000))

    def encode_gif(self, frame_count: int) -> bytes:
        if not self._frames or len(self._frames) != frame_count:
            raise ValueError(
                f"Only {len(self._frames)} of the animation's {frame_count} frames arrived. Please try again."
            )
        output = io.BytesIO()
        durations = [*self._durations[:-1], _LAST_FRAME_MILLISECONDS]
        self._frames[0].save(output, "GIF", save_all=True, append_images=self._frames[1:], loop=0, duration=durations)
        return output.getvalue()
