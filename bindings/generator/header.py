"""Reads the declarations of tilevault.h, and refuses any that it does not know."""

import re
from dataclasses import dataclass, field
from pathlib import Path

BINDINGS = Path(__file__).resolve().parent.parent
NOTICE = "Generated from tilevault.h by `make bindings`; do not edit."


@dataclass
class Variable:
    """A parameter, a field or a result."""

    name: str
    base: str
    pointers: int

    @property
    def is_text(self) -> bool:
        return self.base == "char" and self.pointers > 0


@dataclass
class Function:
    name: str
    result: Variable
    parameters: list[Variable]


@dataclass
class Struct:
    name: str
    fields: list[Variable]


@dataclass
class Header:
    statements: list[str]
    constants: dict[str, int]
    aliases: dict[str, str] = field(default_factory=dict)
    # Structs and callback types, each after those that it uses.
    types: list[Struct | Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def variable(text: str) -> Variable:
    match = re.fullmatch(r"(?:const )?(?:struct )?(\w+) ((?:\*|const )*)(\w+)", text)
    if not match:
        raise ValueError(f"cannot read the declaration {text!r}")
    base, stars, name = match.groups()
    return Variable(name, base, stars.count("*"))


def function(head: str, parameters: str) -> Function:
    result = variable(head)
    listed = [] if parameters == "void" else parameters.split(", ")
    return Function(result.name, result, [variable(text) for text in listed])


def parse(source: str) -> Header:
    source = re.sub(r"#ifdef __cplusplus.*?#endif", "", source, flags=re.DOTALL)
    source = re.sub(r"//.*", "", source)
    defines = re.findall(r"#define (TV_\w+) (.*)", source)
    code = " ".join(re.sub(r"#.*", "", source).split())
    statements = [text.strip() for text in re.findall(r"((?:[^;{]|\{.*?\})+);", code)]
    header = Header(statements, {name: int(value) for name, value in defines})
    for text in statements:
        if match := re.fullmatch(r"typedef struct (\w+) \{ (.*); \} \1", text):
            fields = [variable(part) for part in match[2].split("; ")]
            header.types.append(Struct(match[1], fields))
        elif match := re.fullmatch(r"typedef (.*)\(\*(\w+)\)\((.*)\)", text):
            header.types.append(function(match[1] + match[2], match[3]))
        elif match := re.fullmatch(r"typedef (\w+) (\w+)", text):
            header.aliases[match[2]] = match[1]
        elif match := re.fullmatch(r"([^(]*)\((.*)\)", text):
            header.functions.append(function(match[1], match[2]))
        else:
            raise ValueError(f"cannot read the declaration {text!r}")
    return header


def read_header() -> Header:
    return parse((BINDINGS.parent / "include/tilevault.h").read_text("utf-8"))
