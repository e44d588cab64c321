import numpy as np
import pytest

from game.engine.deals import deal
from game.mind.network import NETWORK, VALUE, aligned, trained_network
from game.mind.search.best_first import pack
from game.mind.search.workspace import blank_workspace
from game.mind.tables import see, unseen_faces
from tools.training.learning import batch_gradient, descend, usual_errors
from tools.training.self_play import SAMPLE


def one_sample(outcome):
    board, batch = deal("pysol:1", 2), np.zeros(1, SAMPLE)
    table, unseen = pack(see(board)), list(unseen_faces(board))
    batch["table"][0, : len(table)], batch["table_size"] = table, len(table)
    batch["unseen"][0, : len(unseen)], batch["unseen_count"] = unseen, len(unseen)
    batch[["deals_left", "suits", "output", "target"]] = 5, 2, VALUE, outcome
    return batch


def error_and_gradient(network, batch, errors):
    gradient = aligned(NETWORK)
    error = batch_gradient(blank_workspace(2), network[0], batch, gradient[0], errors)
    return error, gradient.view(np.float32)


@pytest.mark.parametrize("outcome", [0.0, 1.0])
def test_learning_moves_an_estimate_towards_the_outcome(outcome):
    network, batch = trained_network().copy(), one_sample(outcome)
    weights = network.view(np.float32)
    before, gradient = error_and_gradient(network, batch, usual_errors())
    descend(weights, gradient, np.zeros_like(weights), np.ones_like(weights), 0.001)
    assert error_and_gradient(network, batch, usual_errors())[0] < before


def test_a_sample_counts_for_less_once_its_kind_has_proved_noisy():
    network, batch, errors = trained_network(), one_sample(0.0), usual_errors()
    _, first = error_and_gradient(network, batch, errors)
    error_and_gradient(network, batch.repeat(2000), errors)
    _, later = error_and_gradient(network, batch, errors)
    assert 0 < abs(later).sum() < abs(first).sum() / 5
    assert (errors != usual_errors()).sum() == 1
