"""Decodes all large URL-encoded forms on one thread, to bound the memory that they take.

Decoding the largest game record takes about 30 MiB, before any view can refuse it. The allocator
then keeps that memory for the thread that used it, so every page thread could end up with as much.
"""

from concurrent.futures import ThreadPoolExecutor

from django.http import HttpRequest, HttpResponse

from spider_site.middleware import Handler

_LARGE_BYTES = 64 * 1024
_decoder = ThreadPoolExecutor(1, "forms")


def decode_one_at_a_time(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        encoded = request.content_type == "application/x-www-form-urlencoded"
        if encoded and len(request.body) > _LARGE_BYTES:
            _decoder.submit(lambda: request.POST).result()
        return get_response(request)

    return middleware
