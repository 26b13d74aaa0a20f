"""The judge of a game of ugolki: the hard level's search, with no noise."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.engine.review import Words, words
from games.engine.search import DEEPEST, KNOWN, Comparison, compare
from games.engine.search_judge import SearchJudge, forced_reasons
from games.engine.texts import N_
from games.rules.ugolki import refusals
from games.rules.ugolki.board import HOMES, LEAVE_HOME_BY, PIECES, Path, after, paths, spelled
from games.rules.ugolki.bots import HURRY_FROM, UgolkiTree

DEPTHS = (range(2, DEEPEST, 2), range(1, DEEPEST, 2))
"""By seat. A race is judged when both have made as many moves, or the chart would zigzag."""
State = Mapping[str, Any]


class UgolkiJudge(SearchJudge[Any]):
    scale = 60
    """A step forward is 9 to 18 units, so an early lead of four steps is about 73%."""
    glance_nodes, first_nodes, deeper_nodes, last_nodes = 1000, 6000, 50_000, 100_000

    def compare(self, state: State, move: str, nodes: int, rival: str = "") -> Comparison[str]:
        board, plies = state["board"], len(state["moves"])
        seat = plies % 2
        played = refusals.checked(board, seat, move)
        # Every path between two squares is the same move.
        same = next((p for p in paths(board, seat) if (p[0], p[-1]) == (played[0], played[-1])), ())
        other = refusals.checked(board, seat, rival) if rival else None
        found = compare(UgolkiTree(board, plies), same, DEPTHS[seat], nodes, rival=other)
        best = move if found.best == same else spelled(found.best)
        # The less of the race is left, the more a lead decides: from move 18 on, up to four times.
        weight = 1 / min(1, max(0.25, (75 - plies) / 40))
        scores = (
            s if abs(s) > KNOWN else round(s * weight) for s in (found.best_score, found.score)
        )
        return Comparison(best, *scores)

    def explain(self, state: State, move: str, found: Comparison[str]) -> Sequence[Words]:
        board, plies = state["board"], len(state["moves"])
        played, best = (refusals.checked(board, plies % 2, text) for text in (move, found.best))
        return [*_ground(board, plies, played, best), *forced_reasons(found)]


def _advance(path: Path, seat: int) -> int:
    """How many ranks and files nearer to the far corner the piece gets."""
    gain = sum(divmod(path[-1], 8)) - sum(divmod(path[0], 8)) if path else 0
    return -gain if seat else gain


def _longest(board: str, seat: int) -> Path:
    return max(paths(board, seat), key=lambda path: _advance(path, seat), default=())


def _ground(board: str, plies: int, played: Path, best: Path) -> list[Words]:
    """The one fact in which the two moves differ most."""
    seat, better = plies % 2, spelled(best)
    if plies // 2 > HURRY_FROM and best[0] in HOMES[seat] and played[0] not in HOMES[seat]:
        text = N_(
            "The home corner must be empty by move %(limit)s, and %(move)s works towards that."
        )
        return [words(text, limit=LEAVE_HOME_BY, move=better)]
    own, most = _advance(played, seat), _advance(best, seat)
    (given, left), (kept, prepared) = (
        [_longest(after(board, path), side) for path in (played, best)] for side in (1 - seat, seat)
    )
    further = N_("%(move)s goes further: %(most)s squares forward against %(own)s.")
    backwards = N_("This move gains no ground, and %(move)s does.")
    allows = N_("This leaves the rival the long jump %(jump)s, which %(move)s prevents.")
    prepares = N_("%(move)s prepares the long jump %(jump)s.")
    facts = [
        (
            most - own if most > 0 else 0,
            words(further if own > 0 else backwards, move=better, most=most, own=own),
        ),
        (
            _advance(given, 1 - seat) - max(1, _advance(left, 1 - seat)),
            words(allows, jump=spelled(given), move=better),
        ),
        (
            _advance(prepared, seat) - max(1, _advance(kept, seat)),
            words(prepares, move=better, jump=spelled(prepared)),
        ),
    ]
    squares, fact = max(facts, key=lambda fact: fact[0])
    if squares > 0:
        return [fact]
    own_squares = [at for at, piece in enumerate(board) if piece == PIECES[seat]]
    lags = {at: _advance((at, HOMES[1 - seat][0]), seat) for at in own_squares}
    if most > 0 and lags[best[0]] == max(lags.values()) > lags[played[0]]:
        return [words(N_("%(move)s brings up a piece from the very back."), move=better)]
    return []
