from pathlib import Path

from tests.support.tables import catch_up

WINDOWS = [(360, 640), (1366, 768), (3840, 2160)]
_CLIPPED = Path(__file__).with_name("clipped.js").read_text(encoding="utf-8")


def clipped(page, windows=WINDOWS):
    """What cannot be seen whole on the page as it stands, in each size of window."""
    faults = []
    for width, height in windows:
        page.set_viewport_size({"width": width, "height": height})
        catch_up(page)
        faults += [f"{width} px: {fault}" for fault in page.evaluate(_CLIPPED)]
    return faults
