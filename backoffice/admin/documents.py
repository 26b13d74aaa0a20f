"""Where the owner writes the terms, the contact page and their part of the privacy page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.functional import lazy
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from backoffice.admin.base import column
from pages.models import Document

HOW_TO_WRITE = _(
    "An empty line begins a paragraph. You can write ## Heading, - list item, **bold**, *italic* "
    "and [link](/fair-play/). An e-mail or web address between < and > becomes a link. "
    "If only one language is written, everybody reads that one."
)


@admin.register(Document)
class DocumentAdmin(admin.ModelAdmin):
    list_display = ["name", "in_russian", "in_english"]
    ordering = ["-name"]
    sortable_by = ()
    actions = None
    fieldsets = [
        (None, {"fields": ["text_ru", "text_en"], "description": lazy(escape, str)(HOW_TO_WRITE)})
    ]
    in_russian = column(_("text in Russian"), lambda page: bool(page.text_ru), boolean=True)
    in_english = column(_("text in English"), lambda page: bool(page.text_en), boolean=True)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_change_permission(request):
            for name in Document.Name.values:
                Document.objects.get_or_create(name=name)
        return super().changelist_view(request, extra_context)

    def view_on_site(self, document: Document) -> str:
        return document.get_absolute_url()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
