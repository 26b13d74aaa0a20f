"""The demo players. They have no password, e-mail or token, so nobody can sign in as one."""

from accounts.callers import Caller
from accounts.faces import Avatar
from accounts.models import Pace, User
from lobby.models import SpectatorConsent

PLAYERS = {
    "Лиса": "hard", "Медведь": "medium", "Заяц": "easy", "Волк": "hard", "Ёж": "medium",
    "Сова": "hard", "Белка": "easy", "Бобр": "medium", "Рысь": "medium", "Лось": "easy",
}  # fmt: skip
REGULARS = list(PLAYERS)
LATECOMERS = [
    "Барсук", "Выдра", "Енот", "Журавль", "Зубр", "Кабан", "Куница", "Ласка", "Морж", "Норка",
    "Олень", "Песец", "Росомаха", "Снегирь", "Соболь", "Сорока", "Тюлень", "Филин", "Хорёк", "Уж",
]  # fmt: skip
FACES = {
    "Лиса": Avatar.FOX, "Медведь": Avatar.BEAR, "Заяц": Avatar.HARE, "Волк": Avatar.WOLF,
    "Ёж": Avatar.HEDGEHOG, "Сова": Avatar.OWL, "Рысь": Avatar.CAT, "Лось": Avatar.GOAT,
}  # fmt: skip
PREFIX = "Демо-"


def player(name: str) -> Caller:
    """Their account is made when they first appear."""
    user = User.objects.named(PREFIX + name).filter(is_demo=True).first()
    if user is None:
        user = User.objects.create_user(
            PREFIX + name, is_demo=True, pace=Pace.FAST, avatar=FACES.get(name, "")
        )
    SpectatorConsent.objects.get_or_create(user=user)
    return Caller(user)


def level_of(user: User) -> str:
    return PLAYERS.get(user.username.removeprefix(PREFIX), "medium")
