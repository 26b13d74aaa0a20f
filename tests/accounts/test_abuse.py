import pytest
from django.core.exceptions import ValidationError

from accounts import abuse, names
from benchmarks.abuse import notation

ABUSIVE = [
    "сука", "СУУУКА", "cyka", "suka", "xyй", "иди нахуй", "nahui", "huy", "х у й", "п.и.з.д.е.ц",
    "pizdec", "пи3да", "3аебал", "zaebal", "ебаный", "blyat", "блядь", "6ля", "p1dor", "мудак",
    "fuck", "f u c k", "sh1t", "b!tch", "fuсk", "a$$hole", "ху\u200bй", "SukaBot", "mudak_77",
    "ты с у к а", "долбаёбы", "шалавы", "иди на хер", "нах", "сдохните", "твари", "х*йня", "бл*дь",
    "п***ец", "су*а", "злоебучая", "сучонка", "отсосите", "dicks", "KYS", "kill yourself", "f**k",
    "ты тупой", "e6aть", "бл@ть", "с@ка", "бл9ть", "х!й", "f@ck", "дура тупая", "Тупая, дура",
    "козёл ты вонючий", "ты просто дура", "тупица", "you are stupid",
]  # fmt: skip
ORDINARY = [
    "такое бывает", "два рубля", "команда", "подстрахуй", "Scunthorpe", "себе", "хлеб", "небо",
    "требую", "оскорблять", "сабля", "сукно", "барсук", "мудрый", "мандарин", "педикюр", "жидкость",
    "хулиган", "психуешь", "учебник", "ребята", "веб", "небольшой", "перебор", "колебать", "поезд",
    "погреб", "бляха", "assassin", "classic", "shiitake", "cocktail", "Niger", "debate", "ebook",
    "а я и в 21", "очко", "Глеб", "хуже", "употребление", "Suki", "hello", "good game", "тебе",
    "2. d4 e6", "слон на е6", "e6-e5", "e6a2", "Фе6", "в Ебурге", "debility", "ты дурак", "2*2",
    "a*b", "*вздыхает*", "Херсон", "утварь", "сосиска", "her move", "Dickens", "as", "roll a die",
    "всухую", "сухую", "good job", "eyeballed", "Huerta", "губа не дура", "тупой ход", "в дурака",
    "сп@сибо", "ура!да", "anna@mail.ru", "a stupid move", "тупик",
]  # fmt: skip


@pytest.mark.parametrize("text", ABUSIVE)
def test_abuse_is_caught_however_it_is_spelled(text):
    assert abuse.is_abusive(text)


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_words_pass(text):
    assert abuse.masked(text) == text


def test_only_the_abusive_word_is_starred():
    assert abuse.masked("ну ты cyka, дружище") == "ну ты ****, дружище"


@pytest.mark.slow
def test_no_games_notation_is_starred():
    squares = [file + rank for file in "abcdefghасе" for rank in "12345678"]
    moves = {f"{a}{sign}{b}" for a in squares for b in squares for sign in ("", "x", "-")}
    assert [text for text in notation(games=1) | moves if abuse.is_abusive(text)] == []


@pytest.mark.parametrize("name", ["Ebru", "Eben", "Huey", "Бадминтонист", "Херувим", "Glebushka"])
def test_an_ordinary_name_is_allowed(name):
    assert names.check_username(name) is None


@pytest.mark.parametrize("name", ["xxadminxx", "БадминтонАдмин", "Шалава77", "BigDick"])
def test_a_name_that_offends_or_passes_for_staff_is_refused(name):
    with pytest.raises(ValidationError):
        names.check_username(name)
