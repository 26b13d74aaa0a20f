"""E-mail addresses. Anybody can type any address, so one counts only once it is confirmed."""

from typing import Any

from allauth.account import forms, views
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from background import mail


def tell_of_link(request: HttpRequest, address: str) -> None:
    """The same words whoever else uses the address, and however lately it was written to."""
    text = _("A link for confirming %(address)s is on its way. You can ask for one a minute.")
    if not mail.can_send():
        text = _("This site sends no letters, so %(address)s cannot be confirmed.")
    messages.info(request, text % {"address": address})


class ResetForm(forms.ResetPasswordForm):
    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        rows = EmailAddress.objects.filter(email=address.lower(), verified=True)
        self.users = [row.user for row in rows.filter(user__is_active=True)]
        return address


class ResetLinkForm(forms.UserTokenForm):
    def clean(self) -> Any:
        cleaned = super().clean()
        if not EmailAddress.objects.filter(user=self.reset_user, verified=True).exists():
            raise ValidationError(_("This account has no confirmed e-mail."))
        return cleaned


class AddressView(views.EmailView):
    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        tell_of_link(self.request, form.cleaned_data["email"])
        return response

    def _action_send(self, request: HttpRequest) -> None:
        if (row := self._get_email_address(request)) and not row.verified:
            super()._action_send(request)
            tell_of_link(request, row.email)


class ConfirmationView(views.ConfirmEmailView):
    """It takes both the mailbox and the account.

    Otherwise the stranger at a mistyped address could confirm it, and then reset the password.
    """

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            owner = self.get_object().email_address.user
        except Http404:
            owner = request.user
        if owner != request.user:
            if request.user.is_authenticated:
                logout(request)
            text = _("To confirm the address, sign in as %(name)s.") % {"name": owner.username}
            messages.info(request, text)
            return redirect_to_login(request.get_full_path())
        response: HttpResponseBase = super().dispatch(request, *args, **kwargs)
        return response
