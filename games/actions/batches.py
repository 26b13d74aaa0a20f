"""Storing what a device has played: check each entry by the rules, and append the new ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.callers import Caller
from background import precedence
from core import limits, work
from core.problems import Problem
from games.actions.create import Order, create
from games.actions.presence import take_back_seat
from games.engine import records, registry
from games.engine.dealing import chance_entry, device_entry
from games.engine.entries import Act, Entry, MoveEntry, TableEntry, act_of
from games.engine.game import Json
from games.engine.options import Options
from games.engine.texts import Refusal
from games.models import Actor, Kind, Move, Seat, Status, Table
from games.tables import history, on_device
from games.tables.editing import Edit, editing
from games.tables.snapshot import CODE

LARGEST_BATCH = 500
LONGEST_GAME = records.LONGEST_LOG - 100
"""Entries after the deal. The rest of a record's room is for those that close it."""
SLICE = 40
"""So many entries are stored in one transaction, for which every move on SQLite waits."""
ENTRIES_FOR_A_TABLE = 20
"""What a table's own rows weigh against a day's allowance of entries."""


@dataclass(frozen=True)
class Start:
    """A game that was begun on the device: from a seed, or with the deal of an earlier table."""

    game: str
    options: Options = field(default_factory=dict)
    seed: str | None = None
    repeats: str | None = None
    deal: str | None = None
    company: Sequence[Json] | None = None
    """By seat: a `name` or a `bot`, and whether it is the `owner`'s. A game for one has none."""


@dataclass(frozen=True)
class Batch:
    after: int
    """How many entries follow the deal before these."""
    entries: Sequence[str]
    seconds: int
    start: Start | None = None


def store(code: str, caller: Caller, batch: Batch) -> Json:
    """All of it, or none if an entry is bad. What is stored already is only acknowledged.

    A costly batch is first played through with no lock. If the server stops between two slices,
    the device has no receipt, and sends the batch again.
    """
    if len(batch.entries) > LARGEST_BATCH:
        message = _("A batch holds at most %(most)s entries.") % {"most": LARGEST_BATCH}
        raise Problem("too_large", message)
    if batch.after + len(batch.entries) > LONGEST_GAME:
        message = _("A game holds at most %(most)s entries.") % {"most": LONGEST_GAME}
        raise Problem("too_large", message)
    if batch.start and CODE.fullmatch(code) and not Table.objects.filter(code=code).exists():
        with transaction.atomic():
            _open(code, caller, batch.start)
            # A game that goes wrong at once leaves no table.
            _try(code, caller, _slice(batch, 0))
    # An undo may have to read the whole log.
    is_costly = len(batch.entries) > SLICE or Act.UNDO in batch.entries
    if trial := _try(code, caller, batch) if is_costly else None:
        _charge(caller, len(trial.moves))
    for first in range(0, max(1, len(batch.entries)), SLICE):
        precedence.give_way()
        with editing(code, playing=True) as edit:
            on_device.check_holder(edit, caller)
            edit.recalled = trial.recalled if trial else {}
            _append(edit, _slice(batch, first))
            if not trial:
                _charge(caller, len(edit.moves))
    return _receipt(edit, batch)


def _slice(batch: Batch, first: int) -> Batch:
    return replace(batch, after=batch.after + first, entries=batch.entries[first:][:SLICE])


def _try(code: str, caller: Caller, batch: Batch) -> Edit:
    """The table with the batch played, which is never saved."""
    trial = Edit.read(code)
    on_device.check_holder(trial, caller)
    _append(trial, batch)
    return trial


def _receipt(edit: Edit, batch: Batch) -> Json:
    later = on_device.words_from(edit, 1 + batch.after + len(batch.entries))
    return {"later": later, "seconds": on_device.seconds_of(edit), "seq": edit.table.seq}


def _charge(caller: Caller, entries: int) -> None:
    """A log is kept for ever, so a day's growth is bounded. The device keeps what is refused."""
    if not entries:
        return
    try:
        limits.spend("device_entries", caller.user.pk, entries)
        if address := work.current_payer().address:
            limits.spend("device_entries", address, entries)
    except Problem as problem:
        message = _("No more moves can be saved today. They stay on this device, and go later.")
        raise Problem(problem.code, message, problem.retry_after) from None


def _open(code: str, caller: Caller, start: Start) -> None:
    game = registry.find(start.game)
    if not game.runs_on_device:
        raise Problem("bad_request", _("This game is played on the server, not on the device."))
    if (start.seed is None) == (start.repeats is None):
        raise Problem("bad_request", _("A game starts from either a seed or an earlier deal."))
    _charge(caller, ENTRIES_FOR_A_TABLE)
    fixed: Json = {"seed": start.seed} if start.seed else _repetition(start)
    if game.solo:
        order = Order(start.game, len(start.company or ()) or 1, start.options)
    else:
        order = _order_of_company(start)
        fixed |= {"kind": Kind.DEVICE, "played_seconds": 0}
    try:
        create(caller, order, code=code, **fixed)
    except IntegrityError:
        # The same batch came from another tab at the same moment.
        return
    with editing(code) as edit:
        if not edit.length:
            edit.log(device_entry(edit.match, edit.table.seed), Actor.HOUSE)


def _order_of_company(start: Start) -> Order:
    company = start.company or ()
    owners = [seat for seat, member in enumerate(company) if member["owner"]]
    bots = {seat: member["bot"] for seat, member in enumerate(company) if member["bot"]}
    if len(owners) != 1 or owners[0] in bots:
        raise Problem("bad_request", _("Exactly one person of the company is the device's owner."))
    names = [member["name"] for member in company if not member["bot"]]
    is_shared = len(names) > 1
    return Order(
        start.game,
        len(company),
        start.options,
        list(bots.values()),
        one_device=is_shared,
        names=names if is_shared else (),
        own_seat=owners[0],
        bot_seats=list(bots),
    )


def _repetition(start: Start) -> dict[str, str]:
    """The sender shows that it knows the deal, as the table may have been a lapsed guest's."""
    first = Move.objects.filter(table__code=start.repeats, index=0).select_related("table").first()
    game = registry.find(start.game)
    if (
        first is None
        or not game.solo
        or not on_device.may_be_held(first.table)
        or first.table.game != start.game
        or game.departures(first.table.options) != game.departures(start.options)
        or not start.deal
        or first.entry.get("chance") != start.deal
    ):
        raise Problem("bad_request", _("This deal cannot be played again."))
    return {"kind": Kind.PRACTICE, "repeated_deal": start.deal}


def _append(edit: Edit, batch: Batch) -> None:
    stored = on_device.words_from(edit, 1 + batch.after)
    fresh = batch.entries[len(stored) :]
    if batch.after >= edit.length:
        raise Problem("stale", _("The entries before this batch have not been stored."))
    if any(ours != theirs for ours, theirs in zip(stored, batch.entries, strict=False)):
        raise Problem("stale", _("This game has gone on differently elsewhere."))
    first = batch.after + len(stored) + 1
    if fresh and fresh[0] == Act.RESUME and edit.match.is_given_up:
        _take_up(edit)
        fresh, first = fresh[1:], first + 1
    if not edit.playing:
        if fresh:
            raise Problem("stale", _("The game is over."))
        return
    edit.table.played_seconds = max(on_device.seconds_of(edit), batch.seconds)
    if fresh:
        take_back_seat(edit, _owner(edit))
        if not edit.recalled:
            _recall_ahead(edit, fresh.count(Act.UNDO) if edit.game.allows_undo else 0)
    for number, word in enumerate(fresh, first):
        precedence.give_way()
        edit.recalled[edit.length] = edit.match.position
        try:
            edit.log(*_entry_of(edit, word))
        except Refusal as refusal:
            details = {"number": number, "reason": refusal.words(_)}
            raise Problem("illegal_move", _("Entry %(number)s: %(reason)s") % details) from None


def _owner(edit: Edit) -> Seat:
    return edit.owner_of(edit.seats[0])


def _entry_of(edit: Edit, word: str) -> tuple[Entry, Actor]:
    """A device chooses neither who moves nor how a shuffle falls."""
    match, table = edit.match, edit.table
    if word in (Act.UNDO, Act.RESIGN):
        return TableEntry(table=Act(word), seat=_owner(edit).index), Actor.PERSON
    if word == Act.CLOSE and table.is_held:
        return TableEntry(table=Act.CLOSE), Actor.PERSON
    if word == on_device.CHANCE and match.due.chance is not None:
        return chance_entry(match, table.seed), Actor.HOUSE
    seat = next(iter(edit.due_seats), edit.seats[0])
    move = MoveEntry(seat=seat.index, move=" ".join(word.split()))
    return move, Actor.BOT if seat.bot else Actor.PERSON


def _take_up(edit: Edit) -> None:
    """Until the game ends again, the statistics keep its first ending, and need its time."""
    edit.table.status, edit.table.counted = Status.PLAYING, True
    edit.log(TableEntry(table=Act.RESUME), Actor.PERSON)


def _recall_ahead(edit: Edit, undos: int) -> None:
    """Read the log once for all the positions that so many undos can return to."""
    if not undos:
        return
    in_force: list[int] = []
    stored = edit.table.moves.filter(index__lt=edit.length).order_by("index")
    for index, entry in stored.values_list("index", "entry"):
        if "move" in entry:
            in_force.append(index)
        elif act_of(entry) == Act.UNDO:
            in_force.pop()
    if wanted := set(in_force[-undos:]):
        for _move, position in history.walk(edit.table, min(wanted)):
            if position["length"] in wanted:
                edit.recalled[position["length"]] = position
