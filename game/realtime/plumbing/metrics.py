"""What one web process counts, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5)

SOCKETS = Gauge("spider_sockets", "Open sockets")
GAMES = Gauge("spider_live_games", "Games held in memory")
ROOMS = Gauge("spider_live_rooms", "Rooms held in memory")
ACTIONS = Counter("spider_actions", "Actions made durable")
REFUSALS = Counter("spider_refusals", "Messages refused", ["code"])
CLOSES = Counter("spider_socket_closes", "Sockets closed by the server", ["code"])
DATABASE_FAULTS = Counter("spider_database_faults", "Failed database calls, pages' aside")
COMMITS = Histogram("spider_commit_seconds", "Time to commit a batch of actions", buckets=_SECONDS)
FAN_OUTS = Histogram("spider_fan_out_seconds", "Time to send a room's tick", buckets=_SECONDS)
LOOP_LAG = Histogram("spider_loop_lag_seconds", "How late a timer fires", buckets=_SECONDS)
OVERLOADED = Gauge("spider_overloaded", "1 while newcomers are turned away")
