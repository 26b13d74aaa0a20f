"""Runs inside GNU Backgammon's own Python, for `nardy_gnubg`: a line of JSON in, a line out.

A question is whether mars counts, the depth, and boards with the side on roll second. The answer
is each board's cubeless equity for the side that has just moved.
"""

import json
import sys

import gnubg

for line in sys.stdin:
    mars_counts, plies, boards = json.loads(line)
    cube = gnubg.cubeinfo(1, -1, 0, 0 if mars_counts else 1, (0, 0), 0) | {"jacoby": 0}
    context = {"cubeful": 0, "plies": plies, "deterministic": 1, "prune": 1, "noise": 0.0}
    equities = []
    for board in boards:
        win, win_mars, _, lose_mars, *_ = gnubg.evaluate(board, cube, context)
        equities.append(1 - 2 * win + mars_counts * (lose_mars - win_mars))
    print("equities", json.dumps(equities), flush=True)
