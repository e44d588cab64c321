import asyncio
from contextlib import closing, suppress

import pytest

from game.accounts.guests import create_guest
from game.arenas import chat as arena_chat
from game.arenas import entering
from game.moderation.models import Flag
from game.protocol.errors import Refused
from game.protocol.races import Leave, Say
from game.races import chat, lobby
from game.realtime.live.chat_limits import ChatLimits
from game.realtime.plumbing import rate_limits
from game.realtime.plumbing.rate_limits import Allowances
from tests.support.loops import run
from tests.support.sockets import Socket
from tools.harness.arenas import arena_of
from tools.harness.players import account, room


@pytest.fixture
def now(monkeypatch):
    seconds = [0.0]
    monkeypatch.setattr(rate_limits, "monotonic", lambda: seconds[0])
    return seconds


def test_an_allowance_refills_with_time_and_is_forgotten_once_full(now):
    allowances = Allowances(burst=2, seconds=10)
    assert [allowances.spend(key) for key in "aaaab"] == [True, True, False, False, True]
    now[0] = 5
    assert [allowances.spend(key) for key in "aa"] == [True, False]
    now[0] = 16
    assert allowances.spend("c")
    assert len(allowances) == 1


def test_a_player_and_an_address_each_have_their_share_of_chat(now):
    limits = ChatLimits()

    async def accepted(players, address="192.0.2.7", command=None):
        count = 0
        for player in players:
            with suppress(Refused):
                async with limits.turn(command or Say("Hello"), player, address):
                    count += 1
        return count

    async def flood():
        assert await accepted([1] * 500) == 30
        assert await accepted(range(2, 500)) == 270
        assert await accepted([2], "192.0.2.8") == 1
        assert await accepted([1], command=Leave()) == 1

    run(flood())


def test_an_address_stores_one_line_at_a_time_and_holds_up_nothing_else():
    async def scenario():
        limits, begun, finish = ChatLimits(), [], asyncio.Event()

        async def send(player, address, command):
            async with limits.turn(command, player, address):
                begun.append(player)
                await finish.wait()

        sent = [(1, "a", Say("Hi")), (2, "a", Say("Hi")), (3, "a", Leave()), (4, "b", Say("Hi"))]
        tasks = [asyncio.create_task(send(*one)) for one in sent]
        await asyncio.sleep(0)  # each runs until it has to wait
        assert begun == [1, 3, 4]
        finish.set()
        await asyncio.gather(*tasks)
        assert begun == [1, 3, 4, 2]

    run(scenario())


def test_reports_on_either_socket_name_their_reporter_and_share_a_limit(new_site):
    site = new_site(SPIDER_ARRIVALS_PER_ADDRESS="100", SPIDER_MESSAGE_RATE="1000")
    author, first, second = create_guest(), create_guest(), create_guest()
    race, arena = room(author), arena_of(account())
    lobby.join(race.pk, author.pk, "Rude")
    chat.say(race.pk, author.pk, "Rude")
    entering.join(arena.pk, author.pk)
    arena_chat.say(arena, author.pk, text="Rude")
    in_room, in_arena = f"/ws/races/{race.code}/", f"/ws/arenas/{arena.code}/"
    reports = [
        (in_room, "report", {"line": race.remarks.get().pk}),
        (in_room, "report_nickname", {"seat": race.seats.get().pk}),
        (in_arena, "report", {"line": arena.remarks.get().pk}),
        (in_arena, "report_nickname", {"entrant": arena.entrants.get().pk}),
    ]
    for path, kind, fields in reports:
        with closing(Socket(site, path, first)) as socket:
            for _ in range(5):
                socket.send(kind, **fields)
            socket.flush()
    for path, kind, fields in reports:
        with closing(Socket(site, path, second)) as socket:
            assert socket.refusal(kind, **fields) == "too_many_reports"
    assert list(Flag.objects.values_list("reporter", flat=True)) == [first.pk] * 3
