from tests.leaderboards.conftest import ada, bob, clock

__all__ = ["ada", "bob", "clock"]
