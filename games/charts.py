"""Line charts for pages, as SVG coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 600, 200


@dataclass(frozen=True)
class Chart:
    points: Sequence[tuple[float, float]]
    low: float
    high: float

    def at(self, x: float, y: float) -> tuple[int, int]:
        first, last = self.points[0][0], self.points[-1][0]
        across = (x - first) / (last - first or 1)
        return round(WIDTH * across), round(HEIGHT * (self.high - y) / (self.high - self.low))

    @property
    def line(self) -> str:
        return " ".join("{},{}".format(*self.at(x, y)) for x, y in self.points)

    @property
    def area(self) -> str:
        return f"0,{HEIGHT} {self.line} {WIDTH},{HEIGHT}"
