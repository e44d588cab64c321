"""The one task on the queue. Web processes import this, so it leaves the solver until it runs."""

from django_tasks import task

from game.analysis.models import Job

_URGENT = 50  # a room full of people is waiting for a bot


@task()
def run_job(job_pk: str) -> None:
    from game.analysis.running import run

    run(job_pk)


def enqueue(job: Job) -> None:
    run_job.using(priority=_URGENT if job.kind == Job.Kind.BOT else 0).enqueue(str(job.pk))
