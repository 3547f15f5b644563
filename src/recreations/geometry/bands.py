"""Cutting a twisted band along its length."""

from fractions import Fraction

import attrs

from recreations.core import InvalidOption
from recreations.core.checks import rational, whole
from recreations.kit.scene import Figure, Label, Polygon
from recreations.kit.scene.showing import Drawable


@attrs.frozen
class Band:
    """One of the closed bands that a cut leaves."""

    half_twists: int
    # The stretches of the uncut band's width that it is made of.
    _strips: tuple[tuple[Fraction, Fraction], ...] = attrs.field(repr=False)
    knotted: bool = False

    @property
    def length(self) -> int:
        """Its length, in lengths of the uncut band."""
        return len(self._strips)

    @property
    def sides(self) -> int:
        """How many sides it has, which is also how many edges."""
        return 2 - self.half_twists % 2


@attrs.frozen
class CutBand(Drawable):
    """The bands that a cut leaves, and whether they hang together."""

    bands: tuple[Band, ...]
    linked: bool

    def scene(self) -> Figure:
        """Draw the band opened flat, with the strips of each new band in one colour."""
        shapes: list[Polygon | Label] = []
        for tint, band in enumerate(self.bands):
            for low, high in band._strips:
                shapes.append(Polygon([(0, low), (4, low), (4, high), (0, high)], tint))
                words = f"band {tint + 1}: length {band.length}, half twists {band.half_twists}"
                shapes.append(Label((2, (low + high) / 2), words))
        return Figure(shapes, caption="linked" if self.linked else "")


def cut_band(
    half_twists: int = 1, offset: int | float | Fraction | str = Fraction(1, 2)
) -> CutBand:
    """Cut along a band, `offset` of its width from the edge, until the cut meets itself.

    To cut one of the results again, call this with its `half_twists`.

    >>> cut_band(1).bands
    (Band(half_twists=4, knotted=False),)
    >>> [(band.length, band.sides) for band in cut_band(1, "1/3").bands]
    [(2, 2), (1, 1)]
    """
    twists, cut = whole("half_twists", half_twists), rational("offset", offset)
    if not 0 < cut < 1:
        raise InvalidOption(f"offset must lie between 0 and 1, got {cut}")
    zero, one = Fraction(0), Fraction(1)
    if twists % 2 == 0:
        return CutBand((Band(twists, ((zero, cut),)), Band(twists, ((cut, one),))), twists > 0)
    # The single edge goes round twice, and opening out its two loops adds a full twist.
    cut = min(cut, 1 - cut)
    rim = Band(2 * twists + 2, ((zero, cut), (1 - cut, one)), knotted=twists > 1)
    core = (Band(twists, ((cut, 1 - cut),)),) if 2 * cut < 1 else ()
    return CutBand((rim, *core), bool(core))
