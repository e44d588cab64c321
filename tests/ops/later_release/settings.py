from spider_site.settings import *  # noqa: F403

INSTALLED_APPS = [*INSTALLED_APPS, "tests.ops.later_release"]  # noqa: F405
