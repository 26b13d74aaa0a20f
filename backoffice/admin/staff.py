"""Granting and removing rights, which only a superuser does, and which the action log keeps."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from backoffice.admin import words
from backoffice.admin.base import column
from moderation import rights
from moderation.models import Action, Deed
from owner.models import Day


def log_changes(by: Any, target: User | None, before: Iterable[str], after: Iterable[str]) -> None:
    """The reason is a group's name, or `group: app.permission` when a group itself changes."""
    had, has = set(before), set(after)
    for deed, changed in ((Deed.GRANT, has - had), (Deed.REVOKE, had - has)):
        for name in sorted(changed):
            Action.objects.create(moderator=by, deed=deed, target=target, reason=name)


def logged_in_words(action: Action) -> str:
    if action.target_id:
        return words.group(action.reason)
    group, _colon, right = action.reason.rpartition(": ")
    app, _dot, codename = right.partition(".")
    known = Permission.objects.filter(content_type__app_label=app, codename=codename).first()
    model = known and known.content_type.model_class()
    return f"{words.group(group)} — {words.right(codename, model)}"


class GroupsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, group: Any) -> str:
        return words.group(group.name)


class RightsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, right: Any) -> str:
        return capfirst(words.right(right.codename, right.content_type.model_class())) or ""


class MembershipForm(forms.ModelForm):
    groups = GroupsField(Group.objects.all(), label=_("Rights"), required=False)


class GroupForm(forms.ModelForm):
    permissions = RightsField(
        Permission.objects.select_related("content_type"), label=_("Rights"), required=False
    )

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        # A right over rows that the admin never shows would open nothing.
        shown = [model for model in apps.get_models() if admin.site.is_registered(model)]
        kinds = ContentType.objects.get_for_models(Day, *shown).values()
        field: Any = self.fields["permissions"]
        field.queryset = field.queryset.filter(content_type__in=kinds)


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    form = GroupForm
    list_display = ["title"]
    search_fields = ()
    title = column(_("name"), lambda group: words.group(group.name))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        group = form.instance
        before = _rights_of(group)
        super().save_related(request, form, formsets, change)
        log_changes(request.user, None, before, _rights_of(group))
        rights.update_staff(group.user_set.values_list("pk", flat=True))

    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        for member in obj.user_set.all():
            log_changes(request.user, member, [obj.name], [])
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            self.delete_model(request, group)


def _rights_of(group: Group) -> list[str]:
    held = group.permissions.values_list("content_type__app_label", "codename")
    return [f"{group.name}: {app}.{codename}" for app, codename in held]
