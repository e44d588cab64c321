"""Every periodic job, with the seconds between its runs. Several processes may run one at once.

What keeps sockets alive and up to date is not here: each part of `game.realtime.live` has its own.
"""

from collections.abc import Callable
from typing import TypeAlias

from game.analysis import evaluations, jobs, pars
from game.arenas import lifecycle as arenas
from game.clubs import live_matches
from game.clubs.notices import remind_of_closing_deals
from game.dailies import attempts
from game.events.notices import announce_starting_events
from game.holds import checking
from game.hosting.observing import note_worker
from game.leaderboards import upkeep
from game.play import old_games
from game.races import lifecycle
from game.races.notices import remind_of_closing_races
from game.site_settings import current as site_settings
from spider_site import pruning
from spider_site.backups import scheduling
from spider_site.health.disk import watch_disk

Schedule: TypeAlias = dict[Callable[[], object], float]

# These run even on a site with no worker.
IN_EACH_WEB_PROCESS: Schedule = {
    site_settings.refresh: 2,
    lifecycle.sweep: 1,
    arenas.sweep: 1,
    upkeep.sweep: 5,
    attempts.end_overdue: 5,
    live_matches.move_on_repeats: 30,
    announce_starting_events: 5,
    remind_of_closing_races: 60,
    remind_of_closing_deals: 300,
    old_games.pack_for_a_moment: 5,
    pruning.prune_when_due: 3600,
    scheduling.start_daily_if_due: 5,
    watch_disk: 600,
}
# The worker also tops up the pool of solved deals, then mines puzzles, whenever it has no job.
IN_THE_WORKER: Schedule = {
    note_worker: 30,
    site_settings.refresh: 5,
    jobs.requeue_abandoned_tasks: 5,
    pars.play_missing_pars: 5,
    checking.look_for_programs: 5,
    jobs.forget_old_jobs: 3600,
    evaluations.forget_old_evaluations: 3600,
}
