"""The players' side of moderation: reporting, notices and appeals."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import blocks
from accounts.callers import signed_in
from accounts.models import User
from accounts.problems import Problem
from games.sitting import find_table
from ladder import boards
from moderation import reports, sanctions
from moderation.forms import AppealForm, RenameForm, ReportForm
from moderation.models import Appeal, Measure, Notice, Sanction

SHOWN = 50


@signed_in
def report(request: HttpRequest, user: User, code: str = "", pk: int = 0) -> HttpResponse:
    table = find_table(code) if code else None
    involved = Q(pk=pk)
    if table:
        heard = (
            table.chat.exclude(by_spectator=True)
            if table.is_open and table.seats.filter(user=user).exists()
            else table.chat.all()
        )
        involved = Q(pk__in=table.seats.values("user")) | Q(pk__in=heard.values("user"))
    suspects = User.objects.filter(involved, is_active=True).exclude(pk=user.pk)
    if not suspects.exists():
        raise Problem("not_found", _("There is nobody here to report."))
    form = ReportForm(suspects, request.POST or None)
    if form.is_valid():
        form.instance.reporter, form.instance.table = user, table
        try:
            if form.cleaned_data["block"] or "only_block" in request.POST:
                blocks.set_block(user, form.instance.target, True)
            if "only_block" in request.POST:
                return redirect("settings")
            reports.file(form.instance)
        except Problem as problem:
            form.add_error(None, problem.message)
        else:
            messages.success(request, _("The report is sent. The decision will appear here."))
            return redirect("notices")
    return render(
        request,
        "moderation/report.html",
        {"form": form, "table": table},
        status=400 if form.errors else 200,
    )


@signed_in
def notices(request: HttpRequest, user: User) -> HttpResponse:
    form = RenameForm(user, request.POST or None) if user.must_rename else None
    if form and form.is_valid():
        field = "nickname" if user.is_guest else "username"
        with transaction.atomic():
            setattr(user, field, form.cleaned_data["name"])
            user.save(update_fields=[field])
            user.sanctions.filter(measure=Measure.RENAME).update(fulfilled=True)
            sanctions.refresh(user)
        return redirect("home")
    User.objects.filter(pk=user.pk).update(has_news=False)
    user.has_news = False
    own = user.sanctions.select_related("appeal").order_by("-pk")[:SHOWN]
    news = list(user.notices.order_by("-pk")[:SHOWN])
    players = User.objects.in_bulk([notice.details.get("player", 0) for notice in news])
    context = {
        "form": form,
        "sanctions": [(s, s.reason if s.moderator_id else gettext(s.reason)) for s in own],
        "news": [(notice, _in_words(notice, players)) for notice in news],
    }
    return render(request, "moderation/notices.html", context)


@require_POST
@signed_in
def appeal(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    sanction = get_object_or_404(Sanction, pk=pk, target=user, reversed_at=None)
    form = AppealForm(request.POST)
    if not form.is_valid():
        raise Problem("bad_request", _("An appeal is 1 to 1,000 characters."))
    Appeal.objects.get_or_create(sanction=sanction, defaults=form.cleaned_data)
    return redirect("notices")


def _in_words(notice: Notice, players: dict[int, User]) -> str:
    details = dict(notice.details)
    if "player" in details:
        details["player"] = players[details["player"]].name
    if "measure" in details:
        details["measure"] = Measure(details["measure"]).label
    if "ladder" in details:
        details["ladder"] = boards.ladders()[details["ladder"]].title
    return {
        "report_upheld": _("Your report on %(player)s was upheld. Thank you."),
        "report_dismissed": _(
            "Your report on %(player)s was looked into, and no breach was found."
        ),
        "reversed": _("“%(measure)s” is reversed: %(reason)s"),
        "appeal_dismissed": _("Your appeal against “%(measure)s” is dismissed: %(reason)s"),
        "aborted": _("A moderator stopped your game: %(reason)s"),
        "refund": _("A game of yours is annulled. Rating (%(ladder)s): %(before)s → %(after)s."),
        "restored": _(
            "An annulled game counts again. Rating (%(ladder)s): %(before)s → %(after)s."
        ),
    }[notice.kind] % details
