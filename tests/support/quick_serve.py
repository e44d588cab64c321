"""The `spider` command, tuned so that a test spends less time waiting for its site."""

import gc
import sys

import django
import psutil

from spider_site.cli import main

gc.disable()  # importing makes almost no garbage
django.setup()

from game import background_commands  # noqa: E402
from game.realtime import hub  # noqa: E402
from game.realtime.plumbing import load  # noqa: E402

# Without Redis, this poll is how the site learns what a test wrote to its database.
hub.POLL_SECONDS = 0.25
# Other tests keep every core busy, and would starve a worker or a back-up at low priority.
background_commands.LOW_PRIORITY = psutil.Process().nice()
# They would also make the site seem overloaded, and it would turn visitors away.
load._TOO_LATE_SECONDS = float("inf")
gc.freeze()
gc.enable()
sys.exit(main())
