"""What counts as abuse. Patterns match a whole word in lower case, with «ё» as «е».

Unless a pattern says otherwise, the word's doubled letters have been squeezed into one.
"""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


PREFIX = (
    "(?:за|на|по|про|вы|у|до|от[ъь]?|под[ъь]?|пере|при|"
    "раз[ъь]?|рас|с[ъь]?|в[ъь]?|вз[ъь]?|из[ъь]?|ис|об[ъь]?|о|а|ни|не|недо)"
)
PREFIXES = f"(?:(?:по|на|не|ни|недо|при|осто)?{PREFIX}?)"
NOUN = "(?:а|у|е|ы|и|ом|ой|ов|ам|ами|ах)?"
FEMININE = "(?:а|у|е|ы|и|ой|ою|ам|ами|ах)"
ADJECTIVE = "(?:ый|ий|ой|ая|ое|ые|ие|ого|ому|ым|ом|ую|ых|ыми)"
# Two letters are a part of too many words, so what may follow this root is spelled out.
AFTER_EB = (
    "(?:[аиуы]|[ао]к.*|а[лнтшрсвюяейч].*|и(?:те?|с[ья]?|тесь|щ.*|[лс]т?[аои].*|ть.*)|е(?:[тшм]|н[ьяиен]|ц).*|"
    "у(?:т|тся|сь|н|[чщ].*|мб.*)|л(?:[аоиыяюуе]|ом|ей|ан.*|ищ.*|ив.*)|н[уеи].*|ы[врш].*|о[тш].*|ск.*|с[яь]|ш.*|к[аиуе]|ом)?"
)
AFTER_HU = (
    "(?:й(?:[нлцаяуеою].*)?|е(?:[свбпмлнчжгдз].*|т[аыуеоь].*|ю|ш.*)?|и(?:[щлт].*|н[аы])?|я.*|ю)"
)

OBSCENE = _any_of(
    f"(?:иди|пошел)?{PREFIXES}ху{AFTER_HU}",
    "хули|.*(?:хуесос|хуйн[яюие]|хуйло).*",
    ".*п[ие]зд.*|пзд[цеа].*|.*пизж.*|пи[сз]ец",
    f"{PREFIXES}(?<![^аеиоуыъь])(?<!не)(?<!^а)еб{AFTER_EB}|невъ?ебен.*",
    "(?:д[оа]лб[оа]|мозг[оа]|зло|остро|скот[оа]|свино|овце|козло|мудо|глубоко|пиздо)еб.*",
    "неб[аи]ть|.*[ъь]еб(?:а|у|ись).*",
    f"(?:сука|{PREFIX})?бля(?:д.*|ть?|)|блеать|блджад",
    "пид[оа]?р.*|педрил.*|педераст.*|педик(?:и|а|у|ом|ов)?",
    "(?:ты)?муд(?:ак|ач|ил|озвон).*|мудло|(?:из|от)?мудо[хз].*|манд(?:а|у|ой|ы|авош.*|юк.*)",
    f"сц?ук(?:а|и|е|у|ой|ам|ами|ин{NOUN}|ины[мх]и?)|сцуко|суч(?:ка|ку|кой|ар{FEMININE}|ий|ье|ья|он[ок].*|ен(?:ок|к|ыш).*)",
    f"г[ао]ндон{NOUN}|{PREFIX}?залуп.*|шлю[хш].*|{PREFIX}?дроч(?!ен).*|ублюд.*|г[оа]вн.*",
    f"мраз(?:[ьи].*|ей|от.*|ям.*)?|чмо(?:шни.*)?|чмыр.*|дебил(?:{NOUN}|к.*|оид.*|ьн.*)",
)
"""These are looked for even in short words of Latin letters."""
RUSSIAN = _any_of(
    OBSCENE.pattern,
    f"(?:на|по|ни|до)?хер(?:а|у|ом|ня|ню|ни|ней|ов{ADJECTIVE}|ово)?|нах|пнх|пох|нахрен|о(?:хер|хрен)е[лв].*",
    "(?:от|по)?соси(?:те)?|отсос(?:ешь|ал.*|ать)|сдохни(?:те)?|подохни(?:те)?|убейся|заткнись",
    "шалав.*|шалашовк.*|потаску[хш].*|проститутк.*|прошманд.*",
    f"(?:шмар|курв|стерв|гнид|падл|паскуд|скотин|лошар|петушар|жоп){FEMININE}|жопол.*|падлюк.*|падло",
    "твар(?:ь|и|ью|ей|ям|юг.*|ин[аы])|сволоч(?!ен).*|дерьм.*|(?:за|вы|об)сран(?:ец|ц.*|к.*)",
    "(?:обо|на|за|про|по|у)?сра(?:ть|л[аи]?)(?:ся|сь)?|сран(?:ый|ая|ое|ые|ь)",
    f"(?:урод|идиот|кретин|даун|дегенерат|имбецил|олигофрен|лох|гомик|гомосек){NOUN}|идиотка|уродина",
    "тупиц(?:а|ы|у|ей)|дурищ[аеиу]|дурынд[аыу]|козлин[аыу]",
    "(?:придур|недоум|вырод|подон|утыр|ушлеп|недонос)(?:ок|к[аиуе]|ков|ком)",
    f"тупорыл.*|кончен{ADJECTIVE}|долбо(?:ящер|клюй|ен).*|долбан{ADJECTIVE}|очкошник.*",
    f"жид(?:ы|ов|ам|яр{FEMININE})?|хач(?:и|ей|ик{NOUN})?|чурк[аиу]|хохлы|москал[ьия]",
    f"(?:кацап|пиндос){NOUN}|нигер(?:ы|ов)|.*(?:черно|красно|руко)жоп.*",
)
ENGLISH = _any_of(
    ".*fuck.*|phuc?k(?:ing?|er|ed)?|fc?uk(?:ing?|er|ed)?|fck(?:ing?|er)?|fkn|stfu|gtfo|kys",
    "(?:bul|dip|horse|dumb|bat|ape|jack)?shit(?:s|y|ed|er|ing)?s?",
    "(?:as|arse|but|cock|dick|shit|slut|whore|cum|pusy|prick)"
    "(?:hole|hat|head|wipe|wad|weed|face|faced|bag|stain|show|clown|lick|licker|kiser|lover|eater"
    "|muncher|smoker|jockey|forbrains|whore|slut)s?",
    "cunt.*|.*bitch.*|b[iy][ao]tch.*|twats?|wank(?:er|ers|ing)?|whores?|slut(?:s|y)?|skank[sy]?",
    "(?:blow|hand)jobs?|(?:jack|jerk)of|bolocks|(?:dumb|jack|fat|kis)(?:as|arse)(?:es)?|arse",
    "dicks?|cock(?:s|suck.*)?|pricks?|belends?|douche(?:bag)?s?",
    "bastards?|retard(?:s|ed)?|scumbags?|morons?|idiots?|imbeciles?|cretins?",
    "fags?|kikes?|spics?|wetbacks?|(?:rag|towel|diaper|dot)heads?|gooks?|dagos?|polacks?",
    "honk(?:y|ies?)|dark(?:y|ie|ey)s?|jigabos?|porchmonkeys?|junglebuny|(?:bul)?dykes|buldyke",
)
ENGLISH_DOUBLED = _any_of(
    "(?:sand|snow|white)?n+i+gg+(?:[eou]+r+|a+[hr]*)[sz]*",
    "f+a+gg+[oi]+t+s*|a+ss+(?:es)?|puss(?:y|ies)|trann(?:y|ies)|tossers?",
)
"""These differ from ordinary words only by their doubled letters."""
STUPID = "(?:туп|безмозгл|тупоголов|жалк|вонюч|поган|никч[её]мн|убог)(?:ой|ый|ий|ая|ые|ие)"
FOOL = "(?:дур[аы]|дурочка|коз[её]л|козлы|петух|бараны?|овца|свинья|осел|осёл|скот|ничтожество)"
PHRASES = re.compile(
    r"\b(?:"
    rf"{STUPID},? +(?:ты +)?(?:{FOOL}|дураки?)|(?:{FOOL}|дураки?),? +(?:ты +)?{STUPID}"
    rf"|(?:ты|вы) +(?:(?:и|же|просто|совсем|реально|так(?:ой|ая)) +)?(?:{STUPID}|{FOOL})"
    r"|дура,? +ты|(?:you(?:'?re| are)?|u r|ur) +(?:so +|an? +)?(?:stupid|dumb|loser|trash)"
    r"|убей себя(?! \w)|чтоб ты сдох(?:ла)?|гори в аду"
    r"|(?:закрой|завали) (?:рот|пасть|хлебало)|(?:иди|пош[её]л|пошла)(?: ты)? (?:на хрен|в задницу)"
    r"|(?:idi|poshel|poshla) na ?(?:kh|h|x)(?:er)?"
    r"|kill (?:your|ur) ?self|go die|piss off|screw you|you suck"
    r")\b",
    re.IGNORECASE,
)
"""Abuse made of words that are harmless alone."""
OFTEN_STARRED = """
    хуй хуя хуйня хуйло нахуй похуй охуел пизда пиздец блядь блять бля сука суки сучка ебать ебал
    заебал ебаный уебок долбоеб мудак пидор пидорас гандон говно жопа шлюха
    fuck fucking fucker fucked motherfucker shit bitch cunt dick asshole whore nigger faggot
"""
"""What a word with several letters starred out by its writer is taken for."""
INNOCENT = _any_of(
    "ebay|e?books?|ebb.*|ebon.*|ebit.*|ebol.*|hue[sdy]?|hui|sue.*|mand[ay]|sukin?|suc[ck].*",
    "job(?!an).*|eyeb.*|gown(?!o).*|ahuja|eba",
)
"""Ordinary words and names that one of the readings would take for abuse. Not squeezed."""
NOTATION = re.compile(
    r"(?:[kqrbn]|кр|[кфлс])?[a-hасе]?[1-8]?(?:[xх]?[a-hасеб][1-8])+[qrbn]?|(?:\d+[a-zа-я]?)+"
)
"""Squares, moves and cards, whose digits are no disguised letters: `e6` is not «еб»."""
