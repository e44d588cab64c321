"""`spider serve`, whose work seems to wait a second for as long as the file `busy` exists."""

import os
import sys
import threading
import time
from pathlib import Path

from game.realtime.plumbing.load import SAMPLE_SECONDS, load
from spider_site.cli import main


def feign_waits():
    while True:
        load.note_wait(Path(os.environ["SPIDER_DATA_DIR"], "busy").exists())
        time.sleep(SAMPLE_SECONDS / 5)


threading.Thread(target=feign_waits, daemon=True).start()
sys.exit(main())
