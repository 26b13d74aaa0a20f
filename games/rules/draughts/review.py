"""The judge of a game of draughts: the hard level's search and tables, with no noise."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from games.engine.review import Words, words
from games.engine.search import DEEPEST, Comparison, compare, line_from
from games.engine.search_judge import (
    LINE_NODES,
    LINE_PLIES,
    SearchJudge,
    ending_reason,
    forced_reasons,
    settling,
)
from games.engine.texts import N_
from games.rules.draughts import refusals
from games.rules.draughts.board import PIECES, Move, after
from games.rules.draughts.bots import EndgameTree, earlier_keys
from games.rules.draughts.state import DraughtsState

ALLOWS = {
    2: N_("This allows a capture of two: %(move)s."),
    3: N_("This allows a capture of three: %(move)s."),
}


class Line(NamedTuple):
    moves: list[Move]
    boards: list[str]
    """Before the line, and after each move."""

    def text(self, plies: int) -> str:
        return " ".join(map(str, self.moves[:plies]))

    def gain(self, seat: int) -> tuple[int, str]:
        """How many pieces the seat wins, and the moves up to there."""
        leads = [
            sum(map(board.count, PIECES[seat])) - sum(map(board.count, PIECES[1 - seat]))
            for board in self.boards
        ]
        end = settling(leads)
        return leads[end] - leads[0], self.text(end)

    def crowning(self, seat: int) -> str:
        """The moves up to a king that the seat gets and keeps, if it does."""
        kings = [board.count(PIECES[seat][1]) for board in self.boards]
        end = settling(kings)
        return self.text(end) if kings[end] > kings[0] else ""


class DraughtsJudge(SearchJudge[DraughtsState]):
    scale = 100
    """A man more is about 75% on a full board, and 80% late in the game."""
    glance_nodes, first_nodes, deeper_nodes, last_nodes = 500, 4000, 30_000, 50_000

    def compare(
        self, state: DraughtsState, move: str, nodes: int, rival: str = ""
    ) -> Comparison[str]:
        tree, drawn = EndgameTree(state), earlier_keys(state, 2)
        other = _parsed(state, rival) if rival else None
        found = compare(tree, _parsed(state, move), range(1, DEEPEST), nodes, drawn, other)
        return Comparison(str(found.best), found.best_score, found.score)

    def explain(self, state: DraughtsState, move: str, found: Comparison[str]) -> Sequence[Words]:
        played, best = _line(state, move), _line(state, found.best)
        said = _pieces(played, best, state["turn"])
        said += forced_reasons(found) or ending_reason(found, found.best)
        if not said and len(played.moves) > 1:
            said.append(words(N_("The strongest reply is %(move)s."), move=str(played.moves[1])))
        return said


def _parsed(state: DraughtsState, move: str) -> Move:
    return refusals.checked(state["board"], state["turn"], move)


def _line(state: DraughtsState, move: str) -> Line:
    moves = line_from(EndgameTree(state), _parsed(state, move), LINE_PLIES, LINE_NODES)
    return Line(moves, list(accumulate(moves, after, initial=state["board"])))


def _pieces(played: Line, best: Line, seat: int) -> list[Words]:
    (own, own_line), (most, best_line) = played.gain(seat), best.gain(seat)
    if own < min(0, most):
        reply = played.moves[1]
        if len(reply.taken) in ALLOWS:
            return [words(ALLOWS[len(reply.taken)], move=str(reply))]
        one, several = (
            N_("This loses a piece: %(line)s."),
            N_("This loses several pieces: %(line)s."),
        )
        return [words(one if own == -1 else several, line=own_line)]
    if most > max(0, own):
        one = N_("A piece could have been won: %(line)s.")
        several = N_("Several pieces could have been won: %(line)s.")
        return [words(one if most == 1 else several, line=best_line)]
    if (line := played.crowning(1 - seat)) and not best.crowning(1 - seat):
        return [words(N_("This lets the rival get a king: %(line)s."), line=line)]
    if (line := best.crowning(seat)) and not played.crowning(seat):
        return [words(N_("There was a way to a king: %(line)s."), line=line)]
    return []
