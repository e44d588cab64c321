from django.db import models
from django.utils import timezone


class Observation(models.Model):
    """The latest that some process has seen of the site's health."""

    class Subject(models.TextChoices):
        WORKER_RAN = "worker_ran"
        BACKUP_FAILED = "backup_failed"  # these two have a row only while they are true
        DISK_NEARLY_FULL = "disk_nearly_full"

    subject = models.CharField(max_length=16, choices=Subject, unique=True)
    at = models.DateTimeField(default=timezone.now)
    detail = models.TextField(blank=True)
