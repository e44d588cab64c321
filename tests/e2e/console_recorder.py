"""The settings of a site whose pages begin with `console_recorder.js`.

WebKit's driver can neither read the console nor add a script to a page before it loads.
"""

from pathlib import Path

from django.http import HttpResponse

from tests.support.quick_hashing import *  # noqa: F403
from tests.support.quick_hashing import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.add_recorder"]
SCRIPT = Path(__file__).with_suffix(".js")


def add_recorder(get_response):
    def middleware(request):
        if request.path == f"/{SCRIPT.name}":
            return HttpResponse(SCRIPT.read_bytes(), content_type="text/javascript")
        response = get_response(request)
        tag = f'<script src="/{SCRIPT.name}"></script>'.encode()
        response.content = response.content.replace(b"<head>", b"<head>" + tag, 1)
        return response

    return middleware
