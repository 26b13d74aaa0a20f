"""What the machines of one site know of each other. Only a site on PostgreSQL has these rows."""

from django.db import models


class Machine(models.Model):
    """One running `serve`, which renews its row every few seconds."""

    code = models.CharField(primary_key=True, max_length=16)
    name = models.TextField()
    seen_at = models.DateTimeField()
    # The settings that machines compare. A key is there only as a digest.
    traits = models.JSONField()
    reaches_redis = models.BooleanField(default=False)
    is_apart = models.BooleanField(default=False)
    # The hour of the restart that players were being warned of when it started.
    started_for = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class GeneratedKey(models.Model):
    """A key that the site made itself, by the name of its file in each machine's data folder."""

    name = models.CharField(primary_key=True, max_length=20)
    value = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
