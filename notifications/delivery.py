"""Getting an item to a reader who is away: once, and never on the time of whoever caused it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django_tasks import task

from notifications import mail, webpush
from notifications.models import Device, Notification, Preferences, Push

RETRY_SECONDS = (15, 120, 900, 3600)


def begin(item: Notification) -> None:
    devices, by_mail = _ways(item)
    if not (devices or by_mail):
        return
    if _is_looked_at(item):
        Notification.objects.filter(pk=item.pk).update(held=True)
    else:
        _queue(item, devices, by_mail)


def release_held() -> None:
    """Send what still stands after its reader has looked away. It writes only for those."""
    for item in list(Notification.objects.filter(held=True)):
        if item.seconds_fresh and _is_looked_at(item):
            continue
        with transaction.atomic():
            released = Notification.objects.filter(pk=item.pk, held=True).update(held=False)
            if released and item.seconds_fresh:
                _queue(item, *_ways(item))


def _is_looked_at(item: Notification) -> bool:
    return item.declared.looking is not None and item.declared.looking(item)


def _ways(item: Notification) -> tuple[list[Device], bool]:
    """The devices to push it to, and whether to mail it."""
    chosen, kind = Preferences.of(item.user_id), item.declared
    devices = list(Device.objects.filter(user=item.user_id)) if chosen.wants("push", kind) else []
    return devices, chosen.mail and chosen.wants("mail", kind)


def _queue(item: Notification, devices: list[Device], by_mail: bool) -> None:
    for device in devices:
        send_push.enqueue(Push.objects.create(notification=item, device=device).pk)
    if by_mail:
        Notification.objects.filter(pk=item.pk).update(mail_due=True)
        send_mail.enqueue(item.pk)


@task()
def send_mail(item_id: int) -> None:
    # The mail backend queues in this transaction, so the claim and the letter commit together.
    with transaction.atomic():
        if Notification.objects.filter(pk=item_id, mail_due=True).update(mail_due=False):
            item = Notification.objects.get(pk=item_id)
            if item.seconds_fresh and (letter := mail.letter(item)):
                letter.send()


@task()
def send_push(push_id: int) -> None:
    """The claim commits first: a crash in mid-send may lose a push, but never repeats one."""
    owed = Push.objects.filter(pk=push_id)
    push = owed.select_related("notification__user", "device").first()
    if push is None or not owed.delete()[0]:
        return
    item, device = push.notification, push.device
    if not item.seconds_fresh or device.user_id != item.user_id:
        return
    with translation.override(item.user.language or device.language):
        message = {"id": item.pk, "title": _("Kon"), "body": item.words, "url": item.url}
    outcome = webpush.send(device, message, item.seconds_fresh)
    if outcome is webpush.Outcome.GONE:
        device.delete()
    elif outcome is webpush.Outcome.LATER and push.failures < len(RETRY_SECONDS):
        _try_later(push)


@transaction.atomic
def _try_later(push: Push) -> None:
    if Device.objects.filter(pk=push.device_id).exists():
        later = timezone.now() + timedelta(seconds=RETRY_SECONDS[push.failures])
        again = Push.objects.create(
            notification=push.notification, device=push.device, failures=push.failures + 1
        )
        send_push.using(run_after=later).enqueue(again.pk)
