from pathlib import Path

from tests.support.tables import TWO_FRAMES

WINDOWS = [(360, 640), (1366, 768), (3840, 2160)]
_CLIPPED = Path(__file__).with_name("clipped.js").read_text(encoding="utf-8")


def clipped(page, windows=WINDOWS, resize=None):
    """What cannot be seen whole on the page as it stands, in each size of window."""
    resize = resize or page.set_viewport_size
    faults = []
    for width, height in windows:
        resize({"width": width, "height": height})
        # A table takes two frames to make room for what arrives, so a fault must outlast them.
        if found := _look(page):
            faults += [f"{width} px: {fault}" for fault in _look(page) if fault in found]
    return faults


def layout_resizer(page):
    """A `resize` that lays the page out at each size, but paints no more of it than at first.

    Painting is most of what a 4K window costs. Playwright's own `viewport_size` is left behind.
    """
    session = page.context.new_cdp_session(page)

    def resize(size):
        screen = {"deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
        session.send("Emulation.setDeviceMetricsOverride", size | screen)

    return resize


def _look(page):
    return page.evaluate(f"async () => {{ await ({TWO_FRAMES})(); return ({_CLIPPED})(); }}")
