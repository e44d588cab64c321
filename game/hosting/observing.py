"""Recording that the worker runs, and telling the administrators of trouble."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from game.accounts.models import User
from game.hosting.models import Observation
from game.notices import posting
from game.notices.kinds import Kind, Message
from game.notices.models import Notice
from game.notices.topics import Topic

_TOLD_AGAIN_AFTER = timedelta(days=1)


class SiteInTrouble(Kind[Observation]):
    """It is true for as long as its observation stands."""

    name = "trouble"
    topic = Topic.TROUBLE
    icon = "offline"

    def subjects(self) -> QuerySet[Observation]:
        return Observation.objects.all()

    def message(self, subject: Observation, notice: Notice) -> Message | None:
        if not _administrators().filter(pk=notice.player_id or 0).exists():
            return None
        is_backup = subject.subject == Observation.Subject.BACKUP_FAILED
        title = gettext("The back-up failed") if is_backup else gettext("The disk is nearly full")
        # Of two notices with one path, only the latest would show.
        path = f"{reverse('admin:index')}#{subject.subject}"
        return Message(title, gettext("The admin’s first page says more."), path)


def _administrators() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def note_worker() -> None:
    seen = {"at": timezone.now()}
    Observation.objects.update_or_create(subject=Observation.Subject.WORKER_RAN, defaults=seen)


def report_trouble(subject: Observation.Subject, detail: str = "") -> None:
    """The administrators are told at once, and then daily."""
    now = timezone.now()
    if Observation.objects.filter(subject=subject, at__gt=now - _TOLD_AGAIN_AFTER).exists():
        return
    with transaction.atomic():
        seen = {"at": now, "detail": detail}
        trouble, _ = Observation.objects.update_or_create(subject=subject, defaults=seen)
        readers = _administrators().values_list("pk", flat=True)
        posting.post(SiteInTrouble, dict.fromkeys(readers, trouble.pk))


def end_trouble(subject: Observation.Subject) -> None:
    if trouble := Observation.objects.filter(subject=subject).first():
        trouble.delete()
