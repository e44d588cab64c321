"""A move as the Channels tutorial would make it: load a row, save it, and tell the group.

It has the site's engine, encoder and durability, and is spared sessions, undo and retries.
"""

from typing import Any

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import models, transaction

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.views import view
from game.protocol.play import Act


class SavedBoard(models.Model):
    board = models.TextField()
    seq = models.IntegerField(default=0)

    class Meta:
        app_label = "baselines"

    def __str__(self) -> str:
        return f"board {self.pk}"


class NaiveConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "naive"

    async def connect(self) -> None:
        self.pk = int(self.scope["path"].rpartition("/")[2])
        await self.channel_layer.group_add(f"naive.{self.pk}", self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(f"naive.{self.pk}", self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        text = await database_sync_to_async(_play)(self.pk, _ACTS.decode(text_data or ""))
        await self.channel_layer.group_send(f"naive.{self.pk}", {"type": "moved", "text": text})

    async def moved(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


_ACTS = msgspec.json.Decoder(Act)
_BOARDS = msgspec.json.Decoder(Board)


@transaction.atomic
def _play(pk: int, act: Act) -> str:
    assert isinstance(act.action, Move | DealRow)
    row = SavedBoard.objects.select_for_update().get(pk=pk)
    board = rules.apply(_BOARDS.decode(row.board), act.action)
    row.board, row.seq = msgspec.json.encode(board).decode(), row.seq + 1
    row.save()
    ack = {"type": "ack", "id": act.id, "seq": row.seq, "board": view(board, board.face_up())}
    return msgspec.json.encode(ack).decode()
