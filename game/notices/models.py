import secrets

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import models
from django.utils import timezone

ADDRESS_LENGTH = 2000


def new_token() -> str:
    return secrets.token_urlsafe(15)


def new_private_pem() -> str:
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(*form, serialization.NoEncryption()).decode()


class Notice(models.Model):
    """It stores no words: its kind finds them in the subject each time that it is read.

    So it follows a new name or language, and says nothing once it has stopped being true.
    """

    # Null if it is for a club's channel.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices", db_index=False
    )
    kind = models.CharField(max_length=32)
    subject = models.BigIntegerField()  # the key of a row in its kind's `subjects`
    posted_at = models.DateTimeField(default=timezone.now)  # the latest time, if it was repeated
    expires_at = models.DateTimeField(db_index=True)
    on_site = models.BooleanField(default=True)
    seen_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "subject"], name="one_notice_each"),
            models.UniqueConstraint(
                "kind", "subject", condition=models.Q(player=None), name="one_notice_per_channel"
            ),
        ]


class Destination(models.Model):
    """One place to which notices go, and what was asked for there."""

    # Null if it is a club's channel.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="destinations"
    )
    transport = models.CharField(max_length=8)
    # A push endpoint or a webhook. Both are secrets. Mail goes to the account's confirmed address.
    address = models.CharField(max_length=ADDRESS_LENGTH, blank=True)
    details = models.JSONField(default=dict, blank=True)  # whatever else its transport needs
    choices = models.JSONField(default=dict, blank=True)  # true or false, by topic
    token = models.CharField(max_length=32, unique=True, default=new_token)  # in its stop links
    # Of the browser that last asked.
    language = models.CharField(max_length=8)
    zone = models.CharField(max_length=64, default="UTC")
    origin = models.CharField(max_length=300)
    created_at = models.DateTimeField(default=timezone.now)

    # Nothing is sent before this: a worker is sending, has just sent, or will try again.
    free_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)  # of the message being tried
    failed_at = models.DateTimeField(null=True, blank=True)  # null once a message gets through

    def link(self, path: str) -> str:
        return f"{settings.SPIDER_URL or self.origin}{path}"


class Delivery(models.Model):
    """A notice on its way to one destination. The row stays, to space out the notice's repeats."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries", db_index=False)
    # With a constraint, a subscription dropped at the same moment would undo the end of a race.
    destination = models.ForeignKey(
        Destination, models.CASCADE, related_name="deliveries", db_constraint=False
    )
    owed_since = models.DateTimeField(null=True, blank=True)  # null once it has been sent
    due_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["notice", "destination"], name="one_delivery_each")
        ]
        indexes = [
            models.Index("due_at", condition=models.Q(owed_since__isnull=False), name="owed")
        ]


class PushKey(models.Model):
    """The site's one VAPID key. Browsers subscribe to it, so it is kept with the data."""

    private_pem = models.TextField(default=new_private_pem)
