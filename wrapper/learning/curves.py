"""Draw precision against recall as SVG, like the thesis's figures 26 and 27."""

from collections.abc import Iterator, Mapping, Sequence

from wrapper.learning.evaluation import Curve
from wrapper.model.taxonomy import KINDS, TRAITS

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")  # told apart with any colour vision
_SIDE, _MARGIN = 320, 60


def draw_curves(curves: Mapping[str, Curve]) -> str:
    panel = _SIDE + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * panel} {panel}"',
            ' font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            *_panel("Kinds", KINDS, curves, _MARGIN),
            *_panel("Traits", TRAITS, curves, panel + _MARGIN),
            "</svg>\n",
        ]
    )


def _panel(title: str, names: Sequence[str], curves: Mapping[str, Curve], left: int) -> Iterator[str]:
    yield f'<g transform="translate({left} {_MARGIN})">'
    yield f'<text x="0" y="-16" font-size="15" font-weight="bold">{title}</text>'
    for tick in range(6):
        at = _SIDE * tick // 5
        yield f'<path d="M{at} 0V{_SIDE}M0 {at}H{_SIDE}" stroke="#ddd"/>'
        yield f'<text x="{at}" y="{_SIDE + 16}" text-anchor="middle">{tick / 5:.1f}</text>'
        yield f'<text x="-6" y="{_SIDE - at + 4}" text-anchor="end">{tick / 5:.1f}</text>'
    yield f'<text x="{_SIDE // 2}" y="{_SIDE + 36}" text-anchor="middle">recall</text>'
    yield f'<text transform="translate(-36 {_SIDE // 2}) rotate(-90)" text-anchor="middle">precision</text>'
    for place, (name, colour) in enumerate(zip(names, _COLOURS, strict=True)):
        points = dict.fromkeys(f"{x * _SIDE:.0f},{(1 - y) * _SIDE:.0f}" for x, y in curves.get(name, ()))
        yield f'<polyline points="{" ".join(points)}" fill="none" stroke="{colour}" stroke-width="2"/>'
        yield f'<text x="10" y="{_SIDE - 76 + 16 * place}" fill="{colour}">■ {name}</text>'
    yield "</g>"
