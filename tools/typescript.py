"""TypeScript types for all that a browser sends or is sent, written from the msgspec structs."""

import json
import re
from typing import Any

from msgspec import NODEFAULT, inspect

from game.engine.actions import Action
from game.engine.errors import Reason
from game.mind.purposes import Purpose
from game.preferences.choices import Preferences
from game.protocol import api, arenas, pages, play, races, social
from tools.catalogues import ROOT

_UNIONS: dict[str, Any] = {
    "Action": Action,
    "Command": play.Command,
    "Purpose": Purpose,
    "GameRequest": play.GameRequest,
    "GameReply": play.GameReply,
    "RaceRequest": races.RaceRequest,
    "RaceReply": races.RaceReply,
    "ArenaRequest": arenas.ArenaRequest,
    "ArenaReply": arenas.ArenaReply,
    "PlayerRequest": social.PlayerRequest,
    "PlayerReply": social.PlayerReply,
}
# Also declared, together with every type that they refer to.
_OTHERS = (
    api.FinishedRace,
    pages.ArenaPage,
    pages.RoomPage,
    pages.EvaluationReport,
    pages.JobAnswer,
    pages.JobReport,
    pages.NoticeChoices,
    pages.OfflineSession,
    pages.PushMessage,
    pages.PuzzlePage,
    pages.RaceCoaching,
    pages.Recording,
    pages.StudyPage,
    Preferences,
    Reason,
)
# The browser already has global types with these names.
_RENAMED = {"Error": "ErrorMessage", "History": "RaceHistory", "Report": "ReportLine"}
_SCALARS = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.DateTimeType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


def protocol_types() -> str:
    declared: dict[str, str] = {}
    for name, union in _UNIONS.items():
        declared[name] = _to_typescript(
            inspect.type_info(union), declared, name.endswith("Request")
        )
    for kind in _OTHERS:
        _to_typescript(inspect.type_info(kind), declared, outgoing=False)
    header = "// Written by `python -m tools.generate` from the server's structs. Do not edit.\n"
    return header + "".join(f"\nexport type {n} = {declared[n]};\n" for n in sorted(declared))


def icon_names() -> str:
    sprite = (ROOT / "spider_site/static/site/icons.svg").read_text(encoding="utf-8")
    names = "".join(f"\n  | {name}" for name in sorted(re.findall(r' id=("[^"]+")', sprite)))
    header = "// Written by `python -m tools.generate` from icons.svg. Do not edit.\n"
    return f"{header}\nexport type IconName ={names};\n"


def _to_typescript(node: inspect.Type, declared: dict[str, str], outgoing: bool) -> str:
    """`outgoing` messages may leave out the fields that have defaults."""

    def convert(inner: inspect.Type) -> str:
        return _to_typescript(inner, declared, outgoing)

    def declare(cls: type, body: str) -> str:
        name = _RENAMED.get(cls.__name__, cls.__name__)
        declared[name] = body
        return name

    def as_tuple(fields: tuple[inspect.Field, ...], *tag: str) -> str:
        return f"[{', '.join([*tag, *(f'{f.name}: {convert(f.type)}' for f in fields)])}]"

    match node:
        case inspect.UnionType():
            return " | ".join(map(convert, node.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, node.values))
        case inspect.EnumType():
            return declare(node.cls, " | ".join(json.dumps(member.value) for member in node.cls))
        case inspect.CollectionType():
            item = convert(node.item_type)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case inspect.DictType():
            return f"Record<{convert(node.key_type)}, {convert(node.value_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(convert, node.item_types))}]"
        case inspect.NamedTupleType():
            return declare(node.cls, as_tuple(node.fields))
        case inspect.StructType(array_like=True):
            return declare(node.cls, as_tuple(node.fields, f"kind: {json.dumps(node.tag)}"))
        case inspect.StructType():
            lines = [f"{node.tag_field}: {json.dumps(node.tag)}"] if node.tag else []
            for field in node.fields:
                optional = "?" if _may_be_absent(node, field, outgoing) else ""
                lines.append(f"{field.name}{optional}: {convert(field.type)}")
            return declare(node.cls, "{\n" + "".join(f"  {line};\n" for line in lines) + "}")
    return _SCALARS[type(node)]


def _may_be_absent(struct: inspect.StructType, field: inspect.Field, outgoing: bool) -> bool:
    unset = field.default is NODEFAULT and field.default_factory is NODEFAULT
    return not field.required and (outgoing or unset or struct.cls.__struct_config__.omit_defaults)
