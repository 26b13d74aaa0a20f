from django.utils.translation import gettext

from notifications.kinds import Kind
from realtime import online

INVITED = Kind(
    "sample-invited",
    "Invitations",
    lambda said: f"{said['sender']}: {gettext('Play')}",
    mail=True,
)
MOVE = Kind(
    "sample-move",
    "Moves",
    lambda said: f"{said.get('rival')} {said.get('number')}",
    mail=True,
    looking=lambda item: online.is_looking(item.user_id, item.url),
    needs_action=True,
)
