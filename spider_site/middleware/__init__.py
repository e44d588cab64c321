"""The site's own Django middleware. `settings.MIDDLEWARE` gives the order."""

from collections.abc import Callable
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]
