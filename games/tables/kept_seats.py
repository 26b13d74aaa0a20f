"""Which of a waiting table's free seats are kept for invited players."""

from games.models import Answer, Invitation, Occasion
from games.tables.snapshot import Snapshot


def unanswered(snapshot: Snapshot) -> list[Invitation]:
    return [invitation for invitation in snapshot.invitations if invitation.answer == Answer.OPEN]


def invitation_of(snapshot: Snapshot, user_id: int | None) -> Invitation | None:
    return next((each for each in snapshot.invitations if each.user_id == user_id), None)


def is_kept_for(snapshot: Snapshot, user_id: int | None) -> bool:
    return any(invitation.user_id == user_id for invitation in unanswered(snapshot))


def spare(snapshot: Snapshot) -> int:
    """How many seats are neither taken nor kept. The offer of a rematch bars nobody else."""
    kept = sum(invitation.occasion != Occasion.REMATCH for invitation in unanswered(snapshot))
    return snapshot.table.seat_count - len(snapshot.seats) - kept


def admits_strangers(snapshot: Snapshot) -> bool:
    return not snapshot.table.invited_only and spare(snapshot) > 0
