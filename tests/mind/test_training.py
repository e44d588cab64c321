import numpy as np
import pytest

from game.engine.deals import deal
from game.mind.network import NETWORK, VALUE, aligned, trained_network
from game.mind.search.best_first import pack
from game.mind.search.workspace import blank_workspace
from game.mind.tables import see, unseen_faces
from tools.training.learning import batch_gradient, descend
from tools.training.self_play import SAMPLE


@pytest.mark.parametrize("outcome", [0.0, 1.0])
def test_learning_moves_an_estimate_towards_the_outcome(outcome):
    board, batch = deal("pysol:1", 2), np.zeros(1, SAMPLE)
    table, unseen = pack(see(board)), list(unseen_faces(board))
    batch["table"][0, : len(table)], batch["table_size"] = table, len(table)
    batch["unseen"][0, : len(unseen)], batch["unseen_count"] = unseen, len(unseen)
    batch[["deals_left", "suits", "output", "target"]] = 5, 2, VALUE, outcome
    network, gradient = trained_network().copy(), aligned(NETWORK)
    weights = network.view(np.float32)

    before = batch_gradient(blank_workspace(2), network[0], batch, gradient[0])
    descend(weights, gradient.view(np.float32), np.zeros_like(weights), np.ones_like(weights), 0.01)
    assert batch_gradient(blank_workspace(2), network[0], batch, gradient[0]) < before
