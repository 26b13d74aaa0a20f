"""Finding abuse in Russian and English, however it is spelled.

A word is read several ways (as Cyrillic by look, as Cyrillic by sound, as English) and matched
against patterns that are anchored to its start, so that a root inside an ordinary word passes.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterator

PREFIX = (
    "(?:за|на|по|про|вы|у|до|от[ъь]?|под[ъь]?|пере|при|"
    "раз[ъь]?|рас|с[ъь]?|в[ъь]?|вз[ъь]?|из[ъь]?|ис|об[ъь]?|о|а|ни|не|недо)"
)
RUSSIAN = re.compile(
    "|".join(
        (
            f"{PREFIX}{{0,2}}ху[йеяию](?!ндай|вэй|л[ьи]).*",
            "хули",
            ".*п[ие]зд.*",
            f"(?:{PREFIX}{{0,2}}|долбо|мозго)(?<![^аеиоуыъь])(?<!не)(?<!пере)еб(?:[аеиоуылнрт].*|[ыиуе]|с[яь]|)",
            "(?:пере|не)еб[аи][лт].*",
            f"{PREFIX}?бля(?:д.*|ть?|)",
            "пид[оа]?р.*|педик(?:и|а|у|ом|ов)?",
            "муд(?:ак|ач|ил|озвон).*",
            "сук(?:а|и|е|у|ой|ин.*)|суч(?:ка|ара|ары|ий)",
            "г[ао]ндон.*|залуп.*|шлюх.*|дроч.*|ублюд.*|мраз[ьи].*|уебищ.*",
            "манд(?:а|у|ой|авошк.*)|чмо(?:шник.*)?|дебил.*|г[оа]вн.*",
            "жид(?:ы|ов|яра)?|хач(?:и|ей|ик)?|чурк[аиу]",
        )
    )
)
ENGLISH = re.compile(
    "|".join(
        (
            ".*f[u*]ck.*|fck(?:ing|er)?|f[u*]k(?:ing?|er)?|stfu",
            "(?:bul|dip|horse)?shit(?:s|y|ed|ing|head|hole)?",
            "cunts?|bitch.*|twats?|wank(?:er|ers|ing)?|whores?|sluts?",
            "(?:as|arse)holes?|dickheads?|cocksuck.*|bastards?|retard(?:s|ed)?",
        )
    )
)
# These differ from ordinary words only by their doubled letters.
ENGLISH_DOUBLED = re.compile("n+i+gg+(?:e+r+|a+)s*|f+a+gg+o+t+s*")

BY_LOOK = str.maketrans("abcehkmnoprtuxy0346@ёίi", "авсенкмпоргтихуозчбаеии")
AS_LATIN = str.maketrans("аевкмнорстухі013457@$!", "aebkmhopctyxioieastasi")
SOUNDS = {
    "shch": "щ", "sch": "щ", "zh": "ж", "kh": "х", "ch": "ч", "sh": "ш", "ya": "я", "ja": "я",
    "yu": "ю", "ju": "ю", "yo": "е", "jo": "е", "ye": "е", "}{": "х", "'": "ь",
}  # fmt: skip
SOUNDS |= zip("abvgdezijklmnoprstufhxcyw0134@6ё", "абвгдезийклмнопрстуфххкйвоизчабе", strict=True)
SOUND = re.compile("|".join(map(re.escape, SOUNDS)))
WORD = re.compile(r"(?:[^\W_]|[@$*]|(?<=\w)[!'](?=\w))+")
INNOCENT = re.compile(
    "ebay|e?books?|ebb.*|ebon.*|ebit.*|ebol.*|hue[sd]?|hui|sue.*|mand[ay]|sukin?|ebit|suc[ck].*"
)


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
    words = list(WORD.finditer(text))
    for word in words:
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


def _is_abusive_word(word: str) -> bool:
    word = word.lower()
    if not any(letter.isalpha() for letter in word) or INNOCENT.fullmatch(word):
        return False
    by_sound = SOUND.sub(lambda found: SOUNDS[found[0]], word)
    if any(
        RUSSIAN.fullmatch(_squeezed(reading)) for reading in (word.translate(BY_LOOK), by_sound)
    ):
        return True
    latin = word.translate(AS_LATIN)
    return bool(ENGLISH.fullmatch(_squeezed(latin)) or ENGLISH_DOUBLED.fullmatch(latin))


def _squeezed(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
