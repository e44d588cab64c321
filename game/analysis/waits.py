"""How long a job can expect to wait before the worker takes it up."""

from collections import defaultdict
from datetime import timedelta
from statistics import fmean

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from game.analysis.models import LEASE, Job

# By kind, and by level for a bot: a little above the medians in docs/developers/benchmarks.md.
_USUAL_SECONDS: dict[tuple[str, str], float] = {
    (Job.Kind.COACH, ""): 5,
    (Job.Kind.REVIEW, ""): 10,
    (Job.Kind.SOLUTION, ""): 5,
    (Job.Kind.BOT, "expert"): 8,
}
_QUICK_JOB_SECONDS = 1
_SAMPLE = 30  # of the latest jobs
_SAMPLE_AGE = timedelta(hours=1)


def expected_wait(job: Job) -> timedelta:
    """The work ahead of a job, shared between the workers. The job need not be saved yet."""
    if job.touched_at:
        return timedelta()
    running = Q(touched_at__gt=timezone.now() - LEASE)
    ahead = (
        _ahead_of(job)
        .values_list("kind", "level")
        .annotate(Count("pk"), running=Count("pk", filter=running))
    )
    if not ahead:
        return timedelta()
    paces = _paces()
    work = sum(
        count * paces.get((kind, level), _QUICK_JOB_SECONDS) for kind, level, count, _ in ahead
    )
    # Each worker runs one job, besides an urgent one on another thread.
    is_urgent = job.kind in Job.URGENT_KINDS
    workers = sum(running for kind, *_, running in ahead if (kind in Job.URGENT_KINDS) == is_urgent)
    return timedelta(seconds=work / max(workers, 1))


def _ahead_of(job: Job) -> QuerySet[Job]:
    """Bots and drills go first, then what was asked for alone, then races' games."""
    others = Job.objects.waiting().exclude(pk=job.pk)
    earlier = Q(asked_at__lte=job.asked_at)
    urgent = Q(kind__in=Job.URGENT_KINDS)
    if job.kind in Job.URGENT_KINDS:
        return others.filter(earlier, urgent)
    if job.in_bulk:
        return others.filter(earlier | Q(in_bulk=False))
    begun = Q(touched_at__isnull=False)
    return others.filter(Q(earlier, in_bulk=False) | urgent | begun)


def _paces() -> dict[tuple[str, str], float]:
    """Seconds for a job: the usual, or more if this site's latest jobs took longer.

    Never less, since a few short games say nothing of the next ones.
    """
    timed = Job.objects.filter(asked_at__gt=timezone.now() - _SAMPLE_AGE, seconds__isnull=False)
    latest = timed.order_by("-asked_at").values_list("kind", "level", "seconds")[:_SAMPLE]
    taken = defaultdict(list)
    for kind, level, seconds in latest:
        taken[kind, level].append(seconds or 0.0)
    return _USUAL_SECONDS | {
        sort: max(fmean(times), _USUAL_SECONDS.get(sort, _QUICK_JOB_SECONDS))
        for sort, times in taken.items()
    }
