"""Where django-allauth meets this site's names and guests."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.core import context
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts import callers, names
from accounts.lookalikes import fold
from accounts.models import User


class Backend(AuthenticationBackend):
    def _authenticate_by_username(self, username: str, password: str) -> Any:
        # SQLite ignores case only in ASCII, so the folded name is looked up instead.
        return self._check_password(User.objects.filter(name_key=fold(username)).first(), password)


class Adapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.check_username(username)
        if not shallow:
            names.check_free(username)
        return username

    def new_user(self, request: HttpRequest) -> User:
        guest = vars(request).get("guest")
        if guest is None:
            return User(**callers.chosen_on_device(request))
        return User(theme=guest.theme, sound=guest.sound, pace=guest.pace, language=guest.language)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # Every spelling of a name shares one count of failed attempts.
        return str(credentials.get("email") or "").lower() or fold(credentials.get("username", ""))

    def format_email_subject(self, subject: str) -> str:
        return f"{_('Kon')}: {subject}"

    def is_safe_url(self, url: str) -> bool:
        return bool(url_has_allowed_host_and_scheme(url, {context.request.get_host()}))
