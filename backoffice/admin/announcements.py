"""Where the owner posts an announcement, and warns of a restart."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from backoffice import announcements
from owner.models import Announcement, Restart

USUAL_TERM = timedelta(days=3)


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


class AnnouncementForm(forms.ModelForm):
    starts_at = MomentField(label=_("Shown from"), initial=timezone.now)
    ends_at = MomentField(label=_("Shown until"), initial=lambda: timezone.now() + USUAL_TERM)

    class Meta:
        widgets = {name: forms.Textarea({"rows": 3}) for name in ("text", "text_en")}

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        for name in self.fields.keys() & {"starts_at", "ends_at"}:
            self.fields[name].help_text = timezone.get_current_timezone_name()


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin):
    form = AnnouncementForm
    fields = ["text", "text_en", "link", "starts_at", "ends_at"]
    list_display = ["text", "starts_at", "ends_at"]
    ordering = ["-starts_at"]
    actions = None


class RestartForm(forms.Form):
    minutes = forms.IntegerField(
        label=_("Minutes until the restart"),
        initial=announcements.USUAL_WARNING_MINUTES,
        min_value=1,
        max_value=announcements.LONGEST_WARNING_MINUTES,
    )


@admin.register(Restart)
class RestartAdmin(admin.ModelAdmin):
    """One page and no list, as there is at most one warning."""

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(self.warn)
        return [
            path("", page, name="owner_restart_changelist"),
            path("add/", page, name="owner_restart_add"),
        ]

    def warn(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = RestartForm(request.POST or None)
        if "cancel" in request.POST:
            announcements.end_warning()
        elif form.is_valid():
            announcements.warn_of_restart(form.cleaned_data["minutes"])
        else:
            context = {"title": _("Warn of a restart"), "form": form}
            context |= self.admin_site.each_context(request)
            due = announcements.restart_due().first()
            return render(request, "admin/owner/restart.html", context | {"due": due})
        return redirect("admin:owner_restart_add")
