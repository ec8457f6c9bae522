"""Tables whose rows are images. On screen they are called pictures; in the code a picture is what a page draws."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ImageFormat:
    """Every column of the table is a pixel, row by row from the top left. A blank pixel is 0."""

    height: int
    width: int
    ink: float  # the value of a pixel that is full of ink

    @property
    def size(self) -> int:
        return self.height * self.width
