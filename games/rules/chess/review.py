"""The judges of a game of chess: Stockfish where it is installed, else the built-in search."""

from collections.abc import Sequence

import chess
import chess.engine

from games.engine.review import Words
from games.engine.search import DEEPEST, KNOWN, WIN, Comparison, compare, line_from
from games.engine.search_judge import LINE_NODES, LINE_PLIES, SearchJudge
from games.engine.texts import N_
from games.rules.chess import endings, reasons, stockfish
from games.rules.chess.bots import EndgameTree, Move, earlier_keys
from games.rules.chess.state import ChessState, idle_limit, repetition_limit, replayed

SEARCH_NODES = 5000
STOCKFISH_LIMIT = chess.engine.Limit(depth=11, nodes=80_000)


def _plain(move: chess.Move) -> Move:
    return move.from_square, move.to_square, move.promotion


def _board(state: ChessState) -> chess.Board:
    return replayed(state["options"], state["moves"])


class ChessJudge(SearchJudge[ChessState]):
    scale = 272
    """In hundredths of a pawn: a pawn more is 59%, and a knight 76%."""

    def compare(self, state: ChessState, move: str) -> Comparison[str]:
        board, options = _board(state), state["options"]
        drawn = earlier_keys(board, repetition_limit(options) - 1)
        tree, played = EndgameTree(board, idle_limit(options)), _plain(chess.Move.from_uci(move))
        found = compare(tree, played, range(1, DEEPEST), SEARCH_NODES, drawn)
        return Comparison(chess.Move(*found.best).uci(), found.best_score, found.score)

    def line(self, board: chess.Board, move: chess.Move) -> list[chess.Move]:
        line = line_from(EndgameTree(board), _plain(move), LINE_PLIES, LINE_NODES)
        return [chess.Move(*step) for step in line]

    def explain(self, state: ChessState, move: str, found: Comparison[str]) -> Sequence[Words]:
        board = _board(state)
        played, best = (self.line(board, chess.Move.from_uci(uci)) for uci in (move, found.best))
        return reasons.explain(state, board, played, best, found)


class StockfishJudge(ChessJudge):
    """The tables of endings still come first, because they are exact."""

    name = "stockfish"
    title = N_("Stockfish")
    lines: Sequence[stockfish.Line] = ()
    """Those of the latest comparison, if Stockfish made it."""

    def compare(self, state: ChessState, move: str) -> Comparison[str]:
        board, played = _board(state), chess.Move.from_uci(move)
        self.lines = ()
        # With `play_on`, a game may be past what Stockfish takes for a draw.
        is_past_limits = board.halfmove_clock >= 100 or board.is_repetition()
        if not endings.is_tabled(board) and not is_past_limits:
            best = own = stockfish.analyse(board, STOCKFISH_LIMIT)
            if best and best.moves[0] != played:
                own = stockfish.analyse(board, STOCKFISH_LIMIT, played)
            if best and own:
                self.lines = own, best
                best = max(own, best, key=_score)
                return Comparison(best.moves[0].uci(), _score(best), _score(own))
            # The site names the judge after its verdicts, and starts again if it has changed.
            self.name, self.title = ChessJudge.name, ChessJudge.title
        return super().compare(state, move)

    def line(self, board: chess.Board, move: chess.Move) -> list[chess.Move]:
        known = (line.moves for line in self.lines if line.moves[0] == move and line.moves[1:])
        return next(known, None) or super().line(board, move)


def _score(line: stockfish.Line) -> int:
    """On the scale of the built-in search, which counts a mate's distance in plies."""
    moves = line.score.mate()
    if moves is None:
        return max(-KNOWN, min(KNOWN, line.score.score(mate_score=WIN)))
    return WIN - (2 * moves - 1) if moves > 0 else -WIN - 2 * moves
