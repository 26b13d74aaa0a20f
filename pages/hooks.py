"""Links from an English address lead to English addresses."""

from django.http import HttpRequest

from core.tags import rewrite_link
from pages import public


@rewrite_link.register()
def keep_to_english(request: HttpRequest, path: str) -> str | None:
    is_english = public.is_at_english_address(request) and path in public.by_path()
    return public.address(path, "en") if is_english else None
