"""Results that have a picture."""

from abc import ABC, abstractmethod

from recreations.core import TooLarge
from recreations.core.scene import Scene


class Drawable(ABC):
    """A mixin that shows `scene()` in a notebook, unless it is too large to draw."""

    __slots__ = ()

    @abstractmethod
    def scene(self) -> Scene:
        """Return the picture, or raise `TooLarge`."""

    def _repr_svg_(self) -> str | None:
        try:
            return self.scene().svg()
        except TooLarge:
            return None
