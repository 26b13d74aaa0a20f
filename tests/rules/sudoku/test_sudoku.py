import json
import os
import subprocess
import sys
from random import Random

import pytest

from games.engine.texts import Refusal
from games.rules.sudoku import GAME, grading, puzzles, search
from games.rules.sudoku.grid import CELLS, PEERS, address, givens, put
from games.rules.sudoku.search import solutions
from games.rules.sudoku.techniques import TECHNIQUES
from tests.rules.solo import Solo
from training.sudoku_bank import level_of

LEVELS = ("easy", "medium", "hard", "expert")


def empty_cells(solo):
    return [cell for cell in CELLS if solo.view["grid"][cell] == "."]


@pytest.mark.parametrize("level", LEVELS)
def test_a_new_puzzle_has_one_solution_its_level_and_symmetry(level):
    made = {Solo(GAME, seed, level=level).view["puzzle"] for seed in range(8)}
    assert len(made) == 8
    for puzzle in made:
        assert (len(solutions(puzzle)), level_of(puzzle)) == (1, level)
        assert all((puzzle[cell] == ".") == (puzzle[80 - cell] == ".") for cell in CELLS)
        assert (givens(puzzle) >= grading.EASY_GIVENS) == (level == "easy")


def test_every_technique_is_used_and_never_contradicts_the_solution():
    used = set()
    for puzzle in puzzles.bank("expert")[:100]:
        solution = solutions(puzzle)[0]
        for technique, found in grading.steps(puzzle):
            used.add(technique)
            assert all(solution[cell] != digit for cell, digit in found.eliminations)
            assert found.eliminations or solution[found.cells[0]] == found.digits[0]
    assert used == set(TECHNIQUES)


def test_the_puzzle_of_the_day_is_the_same_in_another_process_and_time_zone():
    code = (
        "from random import Random; from games.rules.sudoku import GAME;"
        "print(GAME.pick(GAME.start(1, GAME.daily.options), Random('a day')))"
    )
    env = os.environ | {"TZ": "Asia/Kamchatka", "PYTHONHASHSEED": "7"}
    there = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert there.strip() == GAME.pick(GAME.start(1, GAME.daily.options), Random("a day"))


def test_a_bad_puzzle_is_refused_with_its_reason():
    puzzle = puzzles.bank("hard")[0]
    solution, hole = solutions(puzzle)[0], puzzle.index(".")
    wrong = "1" if solution[hole] != "1" else "2"
    for text, reason in (
        (puzzle[1:], "81 characters"),
        (puzzle.replace(".", "0"), "81 characters"),
        (solution, "no empty cell"),
        ("." * 81, "exactly one"),
        (solution[:27] + "." * 54, "exactly one"),
        (put(puzzle, hole, wrong), "exactly one"),
    ):
        with pytest.raises(Refusal, match=reason):
            Solo(GAME, chance=text)


def test_checking_a_puzzle_is_bounded(monkeypatch):
    monkeypatch.setattr(search, "MOST_STEPS", 10)
    with pytest.raises(Refusal, match="too long"):
        Solo(GAME, chance=puzzles.bank("hard")[0])


def test_a_puzzle_beyond_the_techniques_is_accepted_and_still_has_hints():
    dug = (puzzles.dig(Random(seed)) for seed in range(100))
    solo = Solo(GAME, chance=next(p for p in dug if level_of(p) is None), level="easy")
    used = set()
    while not solo.match.over:
        used.add((hint := solo.hint())["technique"])
        solo.play(hint["move"])
    assert "trial" in used


def test_a_digit_leaves_its_peers_notes_and_one_undo_restores_them():
    solo = Solo(GAME)
    cell, *others = empty_cells(solo)
    peer = next(other for other in others if other in PEERS[cell])
    stranger = next(other for other in others if other not in PEERS[cell])
    solo.play(*(f"note {address(c)} {digit}" for c in (cell, peer, stranger) for digit in "53"))
    before = solo.state
    notes = solo.play(f"set {address(cell)} 5").view["notes"]
    assert (notes[cell], notes[peer], notes[stranger]) == ("", "3", "35")
    solo.undo()
    assert solo.state == before
    assert solo.play(f"note {address(peer)} 3").view["notes"][peer] == "5"


def test_a_hint_points_first_at_a_wrong_digit_even_without_a_conflict():
    solo = Solo(GAME, level="medium")
    puzzle = solo.view["puzzle"]
    solution = solutions(puzzle)[0]
    cell, digit = next(
        (cell, digit)
        for cell in empty_cells(solo)
        for digit in "123456789"
        if digit != solution[cell] and all(puzzle[peer] != digit for peer in PEERS[cell])
    )
    hint = solo.play(f"set {address(cell)} {digit}").hint()
    assert solo.view["conflicts"] == []
    assert (hint["technique"], hint["cells"]) == ("wrong_digit", [cell])
    assert hint["move"] == f"clear {address(cell)}"


def test_a_full_grid_with_a_conflict_is_marked_and_not_yet_won():
    solution = solutions(puzzles.bank("hard")[0])[0]
    solo = Solo(GAME, chance=put(solution, 0, ".")).play(f"set 1 1 {solution[1]}")
    assert {0, 1} <= set(solo.view["conflicts"])
    assert not solo.match.over
    assert solo.play(f"set 1 1 {solution[0]}").match.due.places == [1]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("set 9 9 1", "given digit"),
        ("set 1 1 5", "already holds"),
        ("note 1 1 4", "only in an empty"),
        ("clear 1 2", "nothing to erase"),
        ("set 1 2 0", "from 1 to 9"),
        ("set 12 1 1", "from 1 to 9"),
        ("set 1 1", "looks like"),
    ],
)
def test_an_illegal_move_gets_its_reason(move, reason):
    solo = Solo(GAME, chance=".." + solutions(puzzles.bank("hard")[0])[0][2:]).play("set 1 1 5")
    assert reason in solo.refusal(move)


@pytest.mark.parametrize("level", LEVELS)
def test_hints_solve_a_puzzle_with_the_techniques_of_its_level(level):
    solo, tiers = Solo(GAME, level=level), {t.key: t.tier for t in TECHNIQUES}
    solution, hardest = solutions(solo.view["puzzle"])[0], 0
    while not solo.match.over:
        hint = solo.hint()
        assert solution not in json.dumps([solo.state, solo.view, solo.events, hint])
        *eliminating, single = hint["steps"]
        assert all(step["eliminations"] and step["cells"] for step in eliminating)
        assert hint["move"] == f"set {address(single['cells'][0])} {single['digits'][0]}"
        hardest = max(hardest, tiers[hint["technique"]])
        solo.play(hint["move"])
    assert hardest == max(LEVELS.index(level) - 1, 0)


@pytest.mark.parametrize("seed", range(4))
def test_undo_retraces_a_game_exactly(seed):
    Solo(GAME, seed).check_undo_retraces(Random(seed), 100)
