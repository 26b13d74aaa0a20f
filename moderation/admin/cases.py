"""Reports, sanctions, appeals and the action log."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.problems import Problem
from moderation import reports, sanctions
from moderation.admin.base import ON_PLAYERS, Listed, measure_links
from moderation.admin.records import game_link, player_record, readable_chat, table_measures
from moderation.models import FOR_GOOD, Action, Appeal, Measure, Report, Sanction, Verdict

HOURS = [
    (1, _("An hour")),
    (24, _("A day")),
    (24 * 7, _("A week")),
    (24 * 30, _("30 days")),
    (0, _("With no end date")),
]
LASTING = (Measure.RENAME, Measure.HIDE, Measure.ANNUL, Measure.ANNUL_ALL)
LONGEST_REASON = 500
Decision = Callable[[Any, User, str], None]


class Decided(Listed):
    """A page that shows a case, and takes a decision on it with its reason."""

    change_form_template = "admin/moderation/case.html"
    permission = ""

    def decisions(self, case: Any) -> dict[str, tuple[Any, Decision]]:
        raise NotImplementedError

    def evidence(self, request: HttpRequest, case: Any) -> dict[str, Any]:
        return {}

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        case = self.get_object(request, object_id)
        if case is None or not self.has_view_permission(request):
            return super().change_view(request, object_id)
        allowed = isinstance(request.user, User) and request.user.has_perm(self.permission)
        decisions = self.decisions(case) if allowed else {}
        if request.method == "POST":
            if request.POST.get("decision") not in decisions:
                raise PermissionDenied
            self._decide(request, case, decisions[request.POST["decision"]][1])
            return redirect(request.path)
        context = {"decisions": decisions}
        return super().change_view(
            request, object_id, form_url, context | self.evidence(request, case)
        )

    def _decide(self, request: HttpRequest, case: Any, decide: Decision) -> None:
        assert isinstance(request.user, User)
        try:
            reason = forms.CharField(max_length=LONGEST_REASON).clean(request.POST.get("reason"))
            decide(case, request.user, reason)
        except forms.ValidationError as error:
            messages.error(request, f"{_('reason')}: {error.messages[0]}")
        except Problem as problem:
            messages.error(request, problem.message)
        else:
            messages.success(request, _("Saved."))


@admin.register(Report)
class ReportAdmin(Decided):
    list_display = [
        "target",
        "offence",
        "reporters",
        "reporter",
        "comment",
        "verdict",
        "created_at",
    ]
    list_filter = ["verdict", "offence", "created_at"]
    list_select_related = ["target", "reporter"]
    search_fields = ["comment__icontains", "table__code"]
    search_players = ("target", "reporter")
    fields = ["target", "offence", "comment", "reporter", "created_at", "verdict"]
    permission = "moderation.change_report"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        against = Report.objects.filter(target=OuterRef("target"), verdict=Verdict.OPEN).values(
            "target"
        )
        return Report.objects.annotate(
            open_reports=Subquery(against.annotate(n=Count("*")).values("n"))
        )

    @admin.display(description=_("open reports on the player"))
    def reporters(self, report: Report) -> int:
        return vars(report)["open_reports"] or 0

    def decisions(self, case: Report) -> dict[str, tuple[Any, Decision]]:
        def giving(verdict: Verdict) -> Decision:
            return lambda report, moderator, reason: reports.decide(
                report, moderator, verdict, reason
            )

        offered = {
            "dismiss": (_("Dismiss"), giving(Verdict.DISMISSED)),
            "uphold": (_("Uphold with no new sanction"), giving(Verdict.UPHELD)),
        }
        return offered if case.verdict == Verdict.OPEN else {}

    def evidence(self, request: HttpRequest, case: Report) -> dict[str, Any]:
        table, given = case.table, {"report": case.pk, "target": case.target_id}
        chat = readable_chat(request.user).select_related("user").order_by("-pk")
        lines = (chat.filter(table=table) if table else chat.filter(user=case.target))[:200]
        return {
            "game": table and game_link(table),
            "table": table,
            "measures": measure_links(
                [*ON_PLAYERS, *(table_measures(table) if table else ())],
                table=case.table_id,
                **given,
            ),
            "chat": [
                (line, measure_links([Measure.HIDE], line=line.pk, report=case.pk))
                for line in reversed(lines)
            ],
            "record": player_record(case.target),
        }


class SanctionForm(forms.ModelForm):
    hours = forms.TypedChoiceField(
        label=_("Term"),
        choices=HOURS,
        coerce=int,
        initial=24,
        help_text=_(
            "An aborted game can be resumed during the term, and its record stays closed meanwhile."
        ),
    )
    moderator: User

    class Meta:
        model = Sanction
        fields = ["measure", "reason", "hours", "target", "table", "line", "report"]
        help_texts = {"reason": _("The player will read it.")}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            self.instance.moderator = self.moderator
            self.instance.until = (
                timezone.now() + timedelta(hours=given["hours"]) if given["hours"] else FOR_GOOD
            )
            try:
                sanctions.check(
                    Sanction(
                        moderator=self.moderator,
                        **{
                            name: given[name]
                            for name in ("measure", "target", "table", "line", "report")
                        },
                    )
                )
            except Problem as problem:
                raise forms.ValidationError(problem.message) from None
        return given


def term(until: Any) -> str:
    if until is None:
        return ""
    return (
        str(_("With no end date"))
        if until >= FOR_GOOD
        else formats.localize(timezone.localtime(until))
    )


@admin.register(Sanction)
class SanctionAdmin(Decided):
    list_display = [
        "measure",
        "target",
        "table",
        "reason",
        "ends",
        "moderator",
        "created_at",
        "reversed_at",
    ]
    list_filter = ["measure", ("reversed_at", admin.EmptyFieldListFilter), "created_at"]
    list_select_related = ["target", "table", "moderator"]
    search_fields = ["reason__icontains", "table__code"]
    search_players = ("target", "moderator")
    raw_id_fields = ["target", "table", "line", "report"]
    add_form_template = "admin/change_form.html"
    form = SanctionForm
    permission = "moderation.reverse_sanction"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("moderation.add_sanction")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display if obj else SanctionForm.Meta.fields

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return type(
            "Form", (super().get_form(request, obj, change, **kwargs),), {"moderator": request.user}
        )

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        initial: dict[str, Any] = super().get_changeform_initial_data(request)
        return initial | {"hours": 0} if initial.get("measure") in LASTING else initial

    def save_model(self, request: HttpRequest, obj: Sanction, form: Any, change: bool) -> None:
        sanctions.impose(obj)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The action log has it; Django's own would keep a name after its owner is deleted."""

    def response_add(
        self, request: HttpRequest, obj: Sanction, post_url_continue: Any = None
    ) -> HttpResponseRedirect:
        messages.success(request, str(obj))
        page, pk = ("report", obj.report_id) if obj.report_id else ("sanction", obj.pk)
        return HttpResponseRedirect(reverse(f"admin:moderation_{page}_change", args=[pk]))

    @admin.display(description=_("until"))
    def ends(self, sanction: Sanction) -> str:
        return term(sanction.until)

    def decisions(self, case: Sanction) -> dict[str, tuple[Any, Decision]]:
        return {} if case.reversed_at else {"reverse": (_("Reverse"), sanctions.reverse)}


@admin.register(Appeal)
class AppealAdmin(Decided):
    list_display = ["sanction", "text", "verdict", "created_at"]
    list_filter = ["verdict", "created_at"]
    list_select_related = ["sanction__target", "sanction__table"]
    search_fields = ["text__icontains"]
    search_players = ("sanction__target",)
    fields = ["sanction", "grounds", "text", "created_at", "verdict", "answer"]
    permission = "moderation.reverse_sanction"

    @admin.display(description=_("reason"))
    def grounds(self, appeal: Appeal) -> str:
        return appeal.sanction.reason

    def decisions(self, case: Appeal) -> dict[str, tuple[Any, Decision]]:
        offered: dict[str, tuple[Any, Decision]] = {
            "reverse": (
                _("Reverse"),
                lambda appeal, who, why: sanctions.reverse(appeal.sanction, who, why),
            ),
            "dismiss": (_("Dismiss"), sanctions.dismiss_appeal),
        }
        return offered if case.verdict == Verdict.OPEN else {}

    def evidence(self, request: HttpRequest, case: Appeal) -> dict[str, Any]:
        return {"record": case.sanction.target and player_record(case.sanction.target)}


@admin.register(Action)
class ActionAdmin(Listed):
    list_display = [
        "created_at",
        "moderator",
        "deed",
        "measure",
        "target",
        "table_code",
        "reason",
        "ends",
    ]
    list_filter = ["deed", "measure", "created_at"]
    list_select_related = ["moderator", "target"]
    search_fields = ["reason__icontains", "table_code"]
    search_players = ("moderator", "target")

    @admin.display(description=_("until"))
    def ends(self, action: Action) -> str:
        return term(action.until)
