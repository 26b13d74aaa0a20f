"""The judges of a game of chess: Stockfish where it is installed, else the built-in search."""

from collections.abc import Hashable, Sequence

import chess
from chess.engine import Limit

from games.engine.review import Turn, Verdict, Words
from games.engine.search import DEEPEST, KNOWN, WIN, Comparison, compare, line_from
from games.engine.search_judge import LINE_NODES, LINE_PLIES, UNMARKED, SearchJudge
from games.engine.texts import N_
from games.rules.chess import endings, judgement, reasons, stockfish
from games.rules.chess.bots import earlier_keys
from games.rules.chess.move_lists import Move
from games.rules.chess.state import ChessState, idle_limit, is_reachable, repetition_limit, replayed
from games.rules.chess.tree import EndgameTree

GLANCE = Limit(depth=7, nodes=10_000)
FIRST_LOOK, DEEPER_LOOK = Limit(depth=11, nodes=80_000), Limit(depth=14, nodes=250_000)


def _plain(move: chess.Move) -> Move:
    return move.from_square, move.to_square, move.promotion


def _board(state: ChessState) -> chess.Board:
    return replayed(state["options"], state["moves"])


class ReviewTree(EndgameTree):
    """It sees further than the bots, whose play must stay as it was measured."""

    swing = 150

    def __init__(self, board: chess.Board, idle_plies: int = 100) -> None:
        super().__init__(board, idle_plies)
        self.values: dict[Hashable, int] = {}

    def value(self) -> int:
        if (key := self.key()) not in self.values:
            board, value = self.board, super().value()
            if abs(value) < KNOWN:
                value += judgement.activity(board, board.turn)
                value -= judgement.activity(board, not board.turn)
            self.values[key] = value
        return self.values[key]

    def may_pass(self) -> bool:
        board = self.board
        return bool(board.occupied_co[board.turn] & ~board.pawns & ~board.kings)


class ChessJudge(SearchJudge[ChessState]):
    scale = 272
    """In hundredths of a pawn: a pawn more is 59%, and a knight 76%."""
    glance_nodes, first_nodes, deeper_nodes, last_nodes = 200, 4000, 25_000, 40_000

    def compare(self, state: ChessState, move: str, nodes: int, rival: str = "") -> Comparison[str]:
        board, options = _board(state), state["options"]
        drawn = earlier_keys(board, repetition_limit(options) - 1)
        tree, played = ReviewTree(board, idle_limit(options)), _plain(chess.Move.from_uci(move))
        other = _plain(chess.Move.from_uci(rival)) if rival else None
        found = compare(tree, played, range(1, DEEPEST), nodes, drawn, other)
        return Comparison(chess.Move(*found.best).uci(), found.best_score, found.score)

    def line(self, board: chess.Board, move: chess.Move) -> list[chess.Move]:
        line = line_from(ReviewTree(board), _plain(move), LINE_PLIES, LINE_NODES)
        return [chess.Move(*step) for step in line]

    def explain(self, state: ChessState, move: str, found: Comparison[str]) -> Sequence[Words]:
        board = _board(state)
        played, best = (self.line(board, chess.Move.from_uci(uci)) for uci in (move, found.best))
        return reasons.explain(state, board, played, best, found)


class StockfishJudge(ChessJudge):
    """The tables of endings still come first, because they are exact."""

    name = "stockfish"
    title = N_("Stockfish")
    supersedes = (ChessJudge.name,)
    lines: Sequence[stockfish.Line] = ()
    """Those of the latest comparison, if Stockfish made it."""

    def suited_to(self, opening: ChessState) -> ChessJudge:
        return self if is_reachable(_board(opening)) else ChessJudge()

    def weigh_played(self, turn: Turn[ChessState], sequel: Sequence[Turn[ChessState]]) -> Verdict:
        board, played = _board(turn.state), chess.Move.from_uci(turn.move)
        self.lines = ()
        if _is_for_stockfish(board):
            found = self._ask(board, played, FIRST_LOOK)
            if found and self.loss(found.best_score, found.score) > UNMARKED:
                found = self._ask(board, played, DEEPER_LOOK)
            if found:
                cost = self.chance(found.best_score) - self.chance(found.score)
                return self.verdict(turn, found, cost, self.is_grave(found.best_score, found.score))
            # The site names the judge after its verdicts, and starts again if it has changed.
            self.name, self.title = ChessJudge.name, ChessJudge.title
        return super().weigh_played(turn, sequel)

    def advise(self, state: ChessState, seat: int, legal: Sequence[str]) -> tuple[str, float]:
        board = _board(state)
        if _is_for_stockfish(board) and (best := stockfish.analyse(board, DEEPER_LOOK)):
            return best.moves[0].uci(), self.chance(_score(best))
        return super().advise(state, seat, legal)

    def glance(self, state: ChessState, seat: int, legal: Sequence[str]) -> float:
        board = _board(state)
        if _is_for_stockfish(board) and (best := stockfish.analyse(board, GLANCE)):
            return self.chance(_score(best))
        return super().glance(state, seat, legal)

    def _ask(self, board: chess.Board, played: chess.Move, limit: Limit) -> Comparison[str] | None:
        best = own = stockfish.analyse(board, limit)
        if best and best.moves[0] != played:
            own = stockfish.analyse(board, limit, played)
        if not (best and own):
            return None
        self.lines = own, best
        best = max(own, best, key=_score)
        return Comparison(best.moves[0].uci(), _score(best), _score(own))

    def line(self, board: chess.Board, move: chess.Move) -> list[chess.Move]:
        known = (line.moves for line in self.lines if line.moves[0] == move and line.moves[1:])
        return next(known, None) or super().line(board, move)


def _is_for_stockfish(board: chess.Board) -> bool:
    # With `play_on`, a game may be past what Stockfish takes for a draw.
    is_past_limits = board.halfmove_clock >= 100 or board.is_repetition()
    return not endings.is_tabled(board) and not is_past_limits


def _score(line: stockfish.Line) -> int:
    """On the scale of the built-in search, which counts a mate's distance in plies."""
    moves = line.score.mate()
    if moves is None:
        return max(-KNOWN, min(KNOWN, line.score.score(mate_score=WIN)))
    return WIN - (2 * moves - 1) if moves > 0 else -WIN - 2 * moves
