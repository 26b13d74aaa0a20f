from datetime import timedelta

import pytest
from django.db.models import Q

from accounts.models import User
from core.prepared import Prepared

pytestmark = pytest.mark.django_db


def test_a_query_is_built_once_and_answers_for_any_arguments(clock):
    anna, boris = (
        User.objects.create_user(name, last_used=clock.now) for name in ("Анна", "Борис")
    )
    User.objects.create_user("Вера", last_used=clock.now, is_active=False)
    built = []

    @Prepared
    def found(name, since):
        built.append(name)
        either = Q(username=name) | Q(last_used__gt=since)
        return User.objects.filter(either, is_active=True).order_by("pk")

    assert found("Анна", clock.now) == [anna]
    assert found("%s' OR 1=1 --", clock.now) == []
    assert found("", clock.now - timedelta(microseconds=1)) == [anna, boris]
    assert found("Борис", clock.now)[0].last_used == clock.now
    assert [row[0] for row in found.values("", clock.now - timedelta(seconds=1))] == [
        anna.pk,
        boris.pk,
    ]
    assert not found.exists("Вера", clock.now)
    assert len(built) == 1
