"""The `spider` command, tuned so that a test spends less time waiting for its site."""

import gc
import sys

import django

from spider_site.cli import main

gc.disable()  # importing makes almost no garbage
django.setup()

from game.realtime import hub  # noqa: E402

# Without Redis, this poll is how the site learns what a test wrote to its database.
hub.POLL_SECONDS = 0.25
gc.freeze()
gc.enable()
sys.exit(main())
