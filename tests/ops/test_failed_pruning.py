from unittest.mock import Mock

import pytest
from django.core.cache import cache
from django.db import OperationalError

from spider_site import pruning


def test_a_pruning_that_fails_is_tried_again_the_same_day_until_it_succeeds(db, monkeypatch):
    prune = Mock(side_effect=[OperationalError("the disk is full"), {}])
    monkeypatch.setattr(pruning, "prune", prune)
    cache.clear()
    with pytest.raises(OperationalError):
        pruning.prune_when_due()
    pruning.prune_when_due()
    pruning.prune_when_due()
    assert prune.call_count == 2
