"""Long URL-encoded forms are decoded one at a time, on one thread.

Python decodes them escape by escape, before any view can refuse them. The longest game record
takes some 30 MiB, which the allocator then keeps for the thread that used it.
"""

from concurrent.futures import ThreadPoolExecutor

from django.http import HttpRequest, HttpResponse

from spider_site.middleware.request_log import Handler

_LONG_BYTES = 64 * 1024
_decoder = ThreadPoolExecutor(1, "forms")


def decode_one_at_a_time(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        encoded = request.content_type == "application/x-www-form-urlencoded"
        if encoded and len(request.body) > _LONG_BYTES:
            _decoder.submit(lambda: request.POST).result()
        return get_response(request)

    return middleware
