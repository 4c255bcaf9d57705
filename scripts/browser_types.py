"""Write the JavaScript's types from the Structs of the screens and the socket, for `tsc`."""

import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec import inspect as shapes

from tilenook import screens
from tilenook.net import protocol
from tilenook.screens.bar import Bar
from tilenook.screens.base import Command, State
from tilenook.screens.lookup import Lookup
from tilenook.screens.parts import BoardState
from tilenook.server.boards import DrawnBoard

TARGET = Path(__file__).parents[1] / "src/tilenook/browser/types.d.ts"
_PLAIN = {
    shapes.AnyType: "any",
    shapes.NoneType: "null",
    shapes.BoolType: "boolean",
    shapes.IntType: "number",
    shapes.FloatType: "number",
    shapes.StrType: "string",
    shapes.CustomType: "keyof Commands",  # Only a State's actions, which are classes.
}


def describe(shape: Any, named: dict[str, str]) -> str:
    """A type in TypeScript. Those that have names are added to `named`."""
    match shape:
        case shapes.LiteralType(values):
            return " | ".join(f'"{value}"' for value in values)
        case shapes.UnionType(types):
            return " | ".join(describe(each, named) for each in types)
        case shapes.TupleType(types):
            return f"[{', '.join(describe(each, named) for each in types)}]"
        case shapes.CollectionType():
            return f"({describe(shape.item_type, named)})[]"
        case shapes.DictType():
            return f"Record<string, {describe(shape.value_type, named)}>"
        case shapes.StructType() if shape.cls is BoardState:
            return describe(shapes.type_info(DrawnBoard), named)
        case shapes.NamedTupleType():
            named[shape.cls.__name__] = (
                f"[{', '.join(describe(f.type, named) for f in shape.fields)}]"
            )
            return str(shape.cls.__name__)
        case shapes.StructType():
            named[shape.cls.__name__] = fields_of(shape, named)
            return str(shape.cls.__name__)
    return _PLAIN[type(shape)]


def fields_of(shape: Any, named: dict[str, str]) -> str:
    """A default may be left out of a Command, or of a Struct that omits its defaults."""
    may_omit = issubclass(shape.cls, Command) or shape.cls.__struct_config__.omit_defaults
    fields = [f'type: "{shape.tag}"'] if shape.tag_field == "type" else []
    for field in shape.fields:
        mark = "?" if may_omit and not field.required else ""
        fields.append(f"{field.encode_name}{mark}: {describe(field.type, named)}")
    return f"{{ {'; '.join(fields)} }}"


def main() -> None:
    for module in pkgutil.iter_modules(screens.__path__):
        import_module(f"{screens.__name__}.{module.name}")
    named: dict[str, str] = {}
    sent: list[type[Struct]] = [
        *State.__subclasses__(),
        Bar,
        Lookup,
        protocol.Update,
        protocol.Reply,
        protocol.Gone,
    ]
    for kind in sent:
        describe(shapes.type_info(kind), named)
    commands = [
        f"{c.__name__}: {fields_of(shapes.type_info(c), named)}" for c in Command.__subclasses__()
    ]
    named["Commands"] = "{\n  " + ";\n  ".join(commands) + "\n}"
    TARGET.write_text("".join(f"export type {name} = {text};\n" for name, text in named.items()))


if __name__ == "__main__":
    main()
