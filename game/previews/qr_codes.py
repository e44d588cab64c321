"""A link as a QR code, for a phone to scan from another screen."""

from functools import lru_cache
from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse


def qr_response(request: HttpRequest, path: str) -> HttpResponse:
    return HttpResponse(_picture(request.build_absolute_uri(path)), content_type="image/svg+xml")


@lru_cache(256)  # everyone in a room asks for the same one
def _picture(link: str) -> bytes:
    picture = BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="#fff", omitsize=True)
    return picture.getvalue()
