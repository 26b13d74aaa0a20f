import pytest

from accounts import abuse

ABUSIVE = [
    "сука", "СУУУКА", "cyka", "suka", "xyй", "иди нахуй", "nahui", "huy", "х у й", "п.и.з.д.е.ц",
    "pizdec", "пи3да", "3аебал", "zaebal", "ебаный", "blyat", "блядь",
    "6ля", "p1dor", "мудак",
    "fuck", "f u c k", "sh1t", "b!tch", "fuсk", "a$$hole",
    "ху\u200bй", "SukaBot", "mudak_77", "ты с у к а",
]  # fmt: skip
ORDINARY = [
    "такое бывает", "два рубля", "команда", "подстрахуй", "Scunthorpe", "себе", "хлеб", "небо",
    "требую", "оскорблять", "сабля", "сукно", "барсук", "мудрый", "мандарин", "педикюр", "жидкость",
    "хулиган", "психуешь", "учебник", "ребята", "веб", "небольшой", "перебор", "колебать", "поезд",
    "погреб", "бляха", "assassin", "classic", "shiitake", "cocktail", "Niger", "debate", "ebook",
    "а я и в 21", "очко", "Глеб", "хуже", "употребление", "Suki", "hello", "good game", "тебе",
]  # fmt: skip


@pytest.mark.parametrize("text", ABUSIVE)
def test_abuse_is_caught_however_it_is_spelled(text):
    assert abuse.is_abusive(text)


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_words_pass(text):
    assert abuse.masked(text) == text


def test_only_the_abusive_word_is_starred():
    assert abuse.masked("ну ты cyka, дружище") == "ну ты ****, дружище"
