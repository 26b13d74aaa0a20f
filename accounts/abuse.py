"""Finding abuse in Russian and English, however it is spelled.

A word is read several ways (as Cyrillic by look, as Cyrillic by sound, as English) and matched
against patterns that are anchored to its start, so that a root inside an ordinary word passes.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from accounts.abuse_words import (
    ENGLISH,
    ENGLISH_DOUBLED,
    INNOCENT,
    NOTATION,
    OBSCENE,
    OFTEN_STARRED,
    PHRASES,
    RUSSIAN,
)

BY_LOOK = str.maketrans("abcehkmnoprtuxy03469@ёίi", "авсенкмпоргтихуозчбяаеии")
AS_LATIN = str.maketrans("аевкмнорстухі013457@$!", "aebkmhopctyxioieastasi")
SOUNDS = {
    "shch": "щ", "sch": "щ", "zh": "ж", "kh": "х", "ch": "ч", "sh": "ш", "ya": "я", "ja": "я",
    "yu": "ю", "ju": "ю", "yo": "е", "jo": "е", "ye": "е", "}{": "х", "'": "ь",
}  # fmt: skip
SOUNDS |= zip("abvgdezijklmnoprstufhxcyw0134@6ё", "абвгдезийклмнопрстуфххкйвоизчабе", strict=True)
SOUND = re.compile("|".join(map(re.escape, SOUNDS)))
WORD = re.compile(r"(?:[^\W_]|[@$*]|(?<=\w)[!'#%]+(?=\w))+")
STARS = re.compile(r"[*#%]+")
STAND_INS = re.compile(r"(?<=[^\W\d])[@$!]+(?=[^\W\d])")
CYRILLIC = re.compile("[а-яё]")


def is_abusive(text: str) -> bool:
    return any(_spans(_plain(text)))


def masked(text: str) -> str:
    """The text with its abusive words starred out; clean text is returned as it is."""
    plain = _plain(text)
    hidden = {index for start, end in _spans(plain) for index in range(start, end)}
    if not hidden:
        return text
    return "".join("*" if index in hidden else letter for index, letter in enumerate(plain))


def _plain(text: str) -> str:
    composed = unicodedata.normalize("NFKC", text)
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cf", "Mn"))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    yield from (phrase.span() for phrase in PHRASES.finditer(text))
    words = list(WORD.finditer(text))
    for word in words:
        if NOTATION.fullmatch(word[0].lower()):
            continue
        parts = re.findall(r"[A-ZА-ЯЁ]?[a-zа-яё]+|[A-ZА-ЯЁ]+", word[0])
        spellings = {word[0], word[0].strip("0123456789*"), *(p for p in parts if len(p) > 2)}
        if any(map(_is_abusive_word, spellings)):
            yield word.span()
    # Letters set apart by spaces or dots are read together; whole words never are.
    for single, group in itertools.groupby(words, key=lambda word: len(word[0]) == 1):
        letters = list(group) if single else []
        for start in range(len(letters)):
            for end in range(start + 3, min(len(letters), start + 12) + 1):
                if _is_abusive_word("".join(letter[0] for letter in letters[start:end])):
                    yield letters[start].start(), letters[end - 1].end()


@lru_cache(maxsize=10_000)
def _is_abusive_word(word: str) -> bool:
    word = word.lower().removesuffix("'s")
    if not any(letter.isalpha() for letter in word) or INNOCENT.fullmatch(word):
        return False
    if STARS.search(word):
        return _hides_abuse(word)
    # Such a sign may stand for any letter, and not only for the one that it looks like.
    if STAND_INS.search(word) and _hides_abuse(STAND_INS.sub(lambda s: "*" * len(s[0]), word)):
        return True
    # A short word in Latin letters is most likely English, so only the worst is read into it.
    russian = RUSSIAN if CYRILLIC.search(word) or len(word) > 6 else OBSCENE
    by_sound = SOUND.sub(lambda found: SOUNDS[found[0]], word)
    if any(russian.fullmatch(_squeezed(read)) for read in (word.translate(BY_LOOK), by_sound)):
        return True
    latin = word.translate(AS_LATIN)
    return bool(ENGLISH.fullmatch(_squeezed(latin)) or ENGLISH_DOUBLED.fullmatch(latin))


def _hides_abuse(word: str) -> bool:
    """Whether a word that its writer starred in part can still be read as abuse."""
    if STARS.match(word) or len(word) < 3:
        return False
    for known in OFTEN_STARRED.split():
        if len(known) == len(word) and all(
            letter in (wanted, "*", "#", "%") for letter, wanted in zip(word, known, strict=True)
        ):
            return True
    head, *rest = STARS.split(word)
    if len(rest) != 1 or not rest[0] or len(head + rest[0]) < 3:
        return False
    return any(_is_abusive_word(head + hidden + rest[0]) for hidden in (*"уеияоабзuio", "ля", "из"))


def _squeezed(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
