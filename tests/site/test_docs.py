"""The manual leads nowhere that does not exist: its links, anchors and paths are all real."""

import os
import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
LINK = re.compile(r"\]\(([^)\s]+)\)")
# A folder, a file in a folder, a script of CI, or a bare name of a source file; never a move.
PATH = re.compile(
    r"(?:[\w.-]+/)+(?:[\w.-]+\.\w+)?|\.ci/[\w-]+|[\w-]+\.(?:py|js|css|html|md|toml|txt)", re.ASCII
)
NOT_SOURCES = {"node_modules", "__pycache__", "build", "dist"}
# What a running site makes or serves, and the game that "Adding a game" has its reader write.
NOT_IN_THE_PROJECT = re.compile(r"^(?:\.data|opened|screen)/|^robots\.txt$|/matches\b")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@cache
def project_paths():
    paths = []
    for folder, folders, files in os.walk(ROOT):
        folders[:] = [f for f in folders if f == ".ci" or not (f[0] == "." or f in NOT_SOURCES)]
        paths += [f"/{Path(folder, name).relative_to(ROOT).as_posix()}" for name in folders + files]
    return paths


def is_in_project(path):
    """A page may leave out leading folders, and NAME stands for any game."""
    ending = re.compile(re.escape(f"/{path.rstrip('/')}").replace("NAME", r"\w+") + "$")
    return any(map(ending.search, project_paths()))


@every_page
def test_links_and_anchors_resolve(page):
    broken = []
    for link in LINK.findall(prose(page)):
        path, _hash, anchor = link.partition("#")
        target = page.parent / path if path else page
        if ":" not in path and not (target.exists() and (not anchor or anchor in anchors(target))):
            broken.append(link)
    assert broken == []


@every_page
def test_paths_in_backticks_exist(page):
    named = filter(PATH.fullmatch, re.findall(r"`([^`]+)`", prose(page)))
    paths = [path for path in named if not NOT_IN_THE_PROJECT.search(path)]
    assert [path for path in paths if not is_in_project(path)] == []
