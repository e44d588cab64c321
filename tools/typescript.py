"""TypeScript types for the protocol, written from its msgspec structs."""

import json
from typing import Any

from msgspec import inspect

from game.engine.actions import Action
from game.protocol import play, races, social

_UNIONS: dict[str, Any] = {
    "Action": Action,
    "Command": play.Command,
    "GameRequest": play.GameRequest,
    "GameReply": play.GameReply,
    "RaceRequest": races.RaceRequest,
    "RaceReply": races.RaceReply,
    "PlayerRequest": social.PlayerRequest,
    "PlayerReply": social.PlayerReply,
}
# These names belong to the browser.
_RENAMED = {"Error": "ErrorMessage", "History": "RaceHistory", "Report": "ReportLine"}
_SCALARS = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


def protocol_types() -> str:
    declared: dict[str, str] = {}
    for name, union in _UNIONS.items():
        declared[name] = _spell(inspect.type_info(union), declared, name.endswith("Request"))
    header = "// Written by `python -m tools.generate` from game/protocol/. Do not edit.\n"
    return header + "".join(f"\nexport type {n} = {declared[n]};\n" for n in sorted(declared))


def _spell(node: inspect.Type, declared: dict[str, str], outgoing: bool) -> str:
    """`outgoing` messages may leave out the fields that have defaults."""

    def spell(inner: inspect.Type) -> str:
        return _spell(inner, declared, outgoing)

    def declare(cls: type, body: str) -> str:
        name = _RENAMED.get(cls.__name__, cls.__name__)
        declared[name] = body
        return name

    def as_tuple(fields: tuple[inspect.Field, ...], *tag: str) -> str:
        return f"[{', '.join([*tag, *(f'{f.name}: {spell(f.type)}' for f in fields)])}]"

    match node:
        case inspect.UnionType():
            return " | ".join(map(spell, node.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, node.values))
        case inspect.EnumType():
            return declare(node.cls, " | ".join(json.dumps(member.value) for member in node.cls))
        case inspect.CollectionType():
            item = spell(node.item_type)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case inspect.NamedTupleType():
            return declare(node.cls, as_tuple(node.fields))
        case inspect.StructType(array_like=True):
            return declare(node.cls, as_tuple(node.fields, f"kind: {json.dumps(node.tag)}"))
        case inspect.StructType():
            lines = [f"{node.tag_field}: {json.dumps(node.tag)}"] if node.tag else []
            for field in node.fields:
                optional = "?" if outgoing and not field.required else ""
                lines.append(f"{field.name}{optional}: {spell(field.type)}")
            return declare(node.cls, "{\n" + "".join(f"  {line};\n" for line in lines) + "}")
    return _SCALARS[type(node)]
