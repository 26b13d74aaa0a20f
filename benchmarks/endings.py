"""The hard bots in random won endings against best defence: `python -m benchmarks.endings`.

In chess Stockfish defends, and says which positions are won, so the site's tables have no part in
the test. In draughts the tables do both, and the site's rules decide every game.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

import chess
from chess.engine import Cp, Limit

from benchmarks.confidence import share
from games.engine import registry
from games.engine.game import Game, View
from games.engine.match import Match
from games.engine.selfplay import Policy, play_out
from games.rules.chess import stockfish
from games.rules.chess.state import replayed
from games.rules.draughts import endings, fen
from games.rules.draughts.board import DARK, EMPTY, captures, crowned
from games.rules.draughts.state import Counts

CHESS = ("KPk", "KQk", "KRk", "KBBk", "KBNk", "KPPkp", "KPPPkpp")
DRAUGHTS = ("WWWB", "WWWWB", "WWwB", "WWWwB")
WON = Cp(400)


def chess_positions(pieces: str, rng: Random) -> Iterator[str]:
    """White is to move, wins by Stockfish's count, and has nothing to take."""
    while True:
        board = chess.Board.empty()
        squares = rng.sample(chess.SQUARES, len(pieces))
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, pieces), strict=True)))
        if (
            board.is_valid()
            and not board.is_game_over()
            and not any(board.generate_legal_captures())
        ):
            line = stockfish.analyse(board, Limit(nodes=100_000))
            assert line, "Stockfish failed"
            if line.score >= WON:
                yield board.fen()


def chess_defence(view: View, legal: Sequence[str], rng: Random) -> str:
    line = stockfish.analyse(replayed(view["options"], view["moves"]), Limit(nodes=30_000))
    assert line, "Stockfish failed"
    return line.moves[0].uci()


def draughts_positions(pieces: str, rng: Random) -> Iterator[str]:
    """White is to move, holds the long diagonal unless it has four kings, and nothing is attacked.

    With two kings and a man, which often only draw, the table must promise a win.
    """
    while True:
        placed = dict(zip(rng.sample(DARK, len(pieces)), pieces, strict=True))
        board = "".join(placed.get(at, EMPTY) for at in range(64))
        holds = "W" in board[::9] and "B" not in board[::9]
        hunt = endings.hunt(board, 0)
        if (
            hunt
            and all(crowned(piece, at) == piece for at, piece in placed.items())
            and not captures(board, 0) + captures(board, 1)
            and (holds or pieces.count("W") == 4)
            and (pieces.count("W") >= 3 or endings.outcome(hunt, Counts()) > 0)
        ):
            yield fen.write(board, 0)


def draughts_defence(view: View, legal: Sequence[str], rng: Random) -> str:
    """Within the tables it is exact: it takes any draw, and otherwise resists longest."""
    return registry.find("draughts").choose("hard", view, legal, rng)


def measure(game: Game[Any], positions: Iterator[str], defence: Policy, games: int) -> str:
    missed = []
    for position in islice(positions, games):
        *_, (_, end, _) = play_out(
            Match.begin(game, 2, {"fen": position}), ["hard", defence], position
        )
        if end.due.places != [1, 2]:
            missed.append(position)
    return "\n  not won: ".join([share(games - len(missed), games), *missed])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endings", nargs="+", choices=(*CHESS, *DRAUGHTS))
    parser.add_argument("--games", type=int, default=40, help="for each ending")
    given = parser.parse_args()
    if {*given.endings} & {*CHESS} and not stockfish.program():
        parser.error("the chess endings need Stockfish")
    stockfish.PATIENCE_SECONDS = stockfish.LINGER_SECONDS = 60
    for pieces in given.endings:
        name, positions, defence = (
            ("chess", chess_positions, chess_defence)
            if pieces in CHESS
            else ("draughts", draughts_positions, draughts_defence)
        )
        report = measure(
            registry.find(name), positions(pieces, Random(pieces)), defence, given.games
        )
        print(f"{pieces}: {report}", flush=True)
    stockfish.stop()


if __name__ == "__main__":
    main()
