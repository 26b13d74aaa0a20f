"""Confidence intervals that the benchmarks share."""

import math
import statistics
from collections.abc import Sequence

Z_95 = 1.96


def share(wins: float, games: int) -> str:
    """A share of games with its 95% Wilson interval."""
    if not games:
        return "no games"
    rate, spread = wins / games, Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    margin = Z_95 * math.sqrt(rate * (1 - rate) / games + spread / (4 * games)) / (1 + spread)
    return f"{rate:.1%} ({centre - margin:.1%} to {centre + margin:.1%}, n={games})"


def mean(samples: Sequence[float]) -> tuple[float, float]:
    """The mean of independent samples, and the half-width of its 95% interval."""
    return statistics.fmean(samples), Z_95 * statistics.stdev(samples) / math.sqrt(len(samples))
