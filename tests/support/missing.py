import os

import pytest


def missing(how_to_get_it):
    """A developer may lack a browser or a server. CI may not."""
    if os.environ.get("CI"):
        pytest.fail(how_to_get_it)
    pytest.skip(how_to_get_it)
