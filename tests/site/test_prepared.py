from datetime import timedelta

import pytest
from django.db.models import Q

from accounts.models import Block, User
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
    assert not found.exists("Вера", clock.now)
    assert len(built) == 1


def test_lists_shapes_joins_and_plain_values_are_read_as_the_orm_reads_them(
    clock, django_assert_num_queries
):
    anna, boris, vera = (User.objects.create_user(name) for name in ("Анна", "Борис", "Вера"))
    for other in (boris, vera):
        Block.objects.create(blocker=anna, blocked=other)

    @Prepared
    def blocks(blocked, most):
        found = Block.objects.filter(blocked__in=blocked, blocked__username__contains="р")
        return found.select_related("blocked").order_by("pk")[:most]

    @Prepared
    def joined(pk):
        return User.objects.filter(pk=pk).values_list("date_joined", flat=True)

    everybody = [anna.pk, boris.pk, vera.pk]
    with django_assert_num_queries(1):
        assert [block.blocked.username for block in blocks(everybody, most=5)] == ["Борис", "Вера"]
    assert [block.blocked for block in blocks(everybody, most=1)] == [boris]
    assert [block.blocked for block in blocks([vera.pk], most=1)] == [vera]
    assert blocks([], most=1) == []
    assert joined(anna.pk) == [anna.date_joined]
