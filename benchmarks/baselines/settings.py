from spider_site.settings import *  # noqa: F403
from spider_site.settings import CHANNEL_LAYERS

ASGI_APPLICATION = "benchmarks.baselines.asgi.application"
CHANNEL_LAYERS["naive"] = CHANNEL_LAYERS.get(
    "default", {"BACKEND": "channels.layers.InMemoryChannelLayer"}
)
