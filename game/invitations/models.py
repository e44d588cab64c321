from django.conf import settings
from django.db import models
from django.utils import timezone


class Invitee(models.Model):
    """A player who may come while the site is private."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    invited_at = models.DateTimeField(default=timezone.now)
