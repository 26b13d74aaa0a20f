"""A table's preview in messengers, and links that keep to English addresses."""

from django.http import HttpRequest

from core.hooks import fill_slot
from core.tags import rewrite_link
from pages import public

fill_slot("table-preview", "pages/table_preview.html")


@rewrite_link.register()
def keep_to_english(request: HttpRequest, path: str) -> str | None:
    is_english = public.is_at_english_address(request) and path in public.by_path()
    return public.address(path, "en") if is_english else None
