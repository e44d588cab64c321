from pathlib import Path

from tests.support.tables import catch_up

WINDOWS = [(360, 640), (1366, 768), (3840, 2160)]
_CLIPPED = Path(__file__).with_name("clipped.js").read_text(encoding="utf-8")


def clipped(page, windows=WINDOWS):
    """What cannot be seen whole on the page as it stands, in each size of window."""
    faults = []
    for width, height in windows:
        page.set_viewport_size({"width": width, "height": height})
        # A table takes two frames to make room for what arrives, so a fault must outlast them.
        if found := _look(page):
            faults += [f"{width} px: {fault}" for fault in _look(page) if fault in found]
    return faults


def _look(page):
    catch_up(page)
    return page.evaluate(_CLIPPED)
