"""Both error rates of the filter for chat and names: `python -m benchmarks.abuse FOLDER`.

docs/internals/benchmarks.md says how to fill it with the public lists. A hash puts each word, with
all of its forms, in the tuning half or the held-out half, and only the first is ever printed.
"""

import argparse
import importlib
import json
import os
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import django
from django.core.exceptions import ValidationError

from accounts import abuse
from games.engine import registry, selfplay
from games.engine.match import Match

Family = list[str]
"""A word and its other forms."""
LINES = Path(__file__).with_name("abuse_lines.tsv")
LOCALES = "ru_RU uk_UA en_US en_IN de_DE fr_FR es_ES it_IT pl_PL tr_TR az_AZ uz_UZ"
LONGEST_GAME = 300
IN_RUSSIAN = str.maketrans(
    {"a": "а", "c": "с", "e": "е", "x": "х", "K": "Кр", "Q": "Ф", "R": "Л", "B": "С", "N": "К"}
)


def notation(games: int) -> set[str]:
    """Every legal move and deal in random games, and their PGN and PDN, in both alphabets."""
    texts: set[str] = set()
    for game in registry.every():
        for number in range(games):
            options = game.presets[number % len(game.presets)].options if game.presets else {}
            match = Match.begin(game, game.seat_counts[0], options)
            played = selfplay.play_out(match, [selfplay.at_random] * match.seats, str(number))
            log = []
            for entry, after, _events in islice(played, LONGEST_GAME):
                log.append(entry)
                texts.update(move for seat in after.due.seats for move in after.legal(seat))
                texts.add(entry.get("chance", ""))
            if game.notation:
                record = {
                    "format": 1,
                    "game": game.name,
                    "seats": match.seats,
                    "options": options,
                    "log": log,
                }
                about = {"names": ["?", "?"], "date": "2000-01-01", "url": "", "places": None}
                texts.update(game.notation.write(record, about).split())
    return (texts | {text.translate(IN_RUSSIAN) for text in texts}) - {""}


def hunspell(stem: Path) -> Iterator[Family]:
    """The Russian dictionary has suffixes only."""
    rules = defaultdict(list)
    for line in stem.with_suffix(".aff").read_text("utf-8").splitlines():
        if len(parts := line.split()) == 5 and parts[0] == "SFX":
            _sfx, flag, cut, added, ending = parts
            rules[flag].append((cut.strip("0"), added.strip("0"), re.compile(f"{ending}$")))
    for line in stem.with_suffix(".dic").read_text("utf-8").splitlines()[1:]:
        word, _slash, flags = line.partition("/")
        fitting = (rule for flag in flags for rule in rules[flag] if rule[2].search(word))
        yield [word, *{word.removesuffix(cut) + added for cut, added, _ending in fitting}]


def people() -> set[str]:
    """Faker's given names and surnames, and the Russian ones in Latin letters too."""
    found: set[str] = set()
    for locale in LOCALES.split():
        provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
        found.update(provider.first_names, provider.last_names)
    russian = importlib.import_module("faker.providers.person.ru_RU")
    return found | set(
        map(russian.translit, [*russian.Provider.first_names, *russian.Provider.last_names])
    )


def russian_bad_words(package: Path) -> Iterator[Family]:
    for source in sorted((package / "src/words").rglob("*.ts")):
        for word in re.findall(r"\{[^{}]*\}", source.read_text("utf-8")):
            if forms := re.findall(r"['\"]([а-яё -]+)['\"]", word):
                yield list(dict.fromkeys(forms))


def own_lines(label: str) -> list[str]:
    rows = (line.split("\t") for line in LINES.read_text("utf-8").splitlines())
    return [text for kind, text in rows if kind == label]


def is_refused(name: str) -> bool:
    from accounts import names

    try:
        names.check_decent(name)
    except ValidationError:
        return True
    return False


def alone(texts: Iterable[str]) -> list[Family]:
    return [[text] for text in sorted(texts)]


def measure(
    title: str, families: list[Family], is_wrong: Callable[[str], bool], show: bool
) -> None:
    halves: list[list[Family]] = [[], []]
    for family in families:
        halves[zlib.crc32(family[0].lower().removesuffix("'s").encode()) % 2].append(family)
    wrong = [[[text for text in family if is_wrong(text)] for family in half] for half in halves]
    counts = [
        (sum(map(len, w)), sum(map(len, half))) for w, half in zip(wrong, halves, strict=True)
    ]
    cells = [f"{errors:,} of {size:,} ({errors / max(size, 1):.3%})" for errors, size in counts]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)
    if show:
        print("   ", ", ".join(texts[0] for texts in wrong[0] if texts))


def main(folder: Path, games: int, show: bool) -> None:
    sys.path.append(str(folder))
    naughty = {
        language: json.loads((folder / f"naughty-words/{language}.json").read_text("utf-8"))
        for language in ("ru", "en")
    }
    cuss = re.findall(r"^  '?([\w ]+)'?: 2", (folder / "cuss/index.js").read_text("utf-8"), re.M)
    obscene = list(russian_bad_words(folder / "russian-bad-words"))
    listed = {*naughty["ru"], *naughty["en"], *cuss, *(form for forms in obscene for form in forms)}
    russian = [f for f in hunspell(folder / "usr/share/hunspell/ru_RU") if f[0] not in listed]
    english = (folder / "usr/share/dict/american-english").read_text("utf-8").split()
    english = [word for word in english if word.lower().removesuffix("'s") not in listed]

    def passes(text: str) -> bool:
        return not abuse.is_abusive(text)

    print("| List | Tuning half | Held-out half |\n|---|---|---|")
    measure("Starred: notation", alone(notation(games)), abuse.is_abusive, show)
    measure("Starred: hunspell-ru", russian, abuse.is_abusive, show)
    measure("Starred: wamerican", alone(english), abuse.is_abusive, show)
    measure("Starred: model-labelled lines", alone(own_lines("clean")), abuse.is_abusive, show)
    measure("Refused: names", alone(people()), is_refused, show)
    measure("Missed: russian-bad-words", obscene, passes, show)
    measure("Missed: naughty-words, Russian", alone(naughty["ru"]), passes, show)
    measure("Missed: naughty-words, English", alone(naughty["en"]), passes, show)
    measure("Missed: cuss, rated 2", alone(cuss), passes, show)
    measure("Missed: model-labelled lines", alone(own_lines("abuse")), passes, show)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=20, help="random games of each kind")
    parser.add_argument("--show", action="store_true", help="print the tuning half's errors")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "konsite.settings")
    django.setup()
    main(**vars(parser.parse_args()))
