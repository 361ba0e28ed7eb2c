"""The raw declarations for TypeScript, over 32-bit WebAssembly."""

from header import BINDINGS, NOTICE, Function, Header, Struct, Variable

# How each C type lies in memory. A pointer is a u32.
KINDS = {
    "bool": "u8",
    "char": "u8",
    "float": "f32",
    "double": "f64",
    "size_t": "u32",
    **{f"int{bits}_t": f"i{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": f"u{bits}" for bits in (8, 16, 32, 64)},
}


def typescript(header: Header) -> list[str]:
    def kind(value: Variable) -> str:
        base = header.aliases.get(value.base, value.base)
        return (
            "u32" if value.pointers or base.endswith("_fn") else KINDS.get(base, base)
        )

    def script_type(value: Variable) -> str:
        names = {"i64": "bigint", "u64": "bigint", "void": "void"}
        return names.get(kind(value), "number")

    def signature(call: Function) -> str:
        parameters = ", ".join(f"{p.name}: {script_type(p)}" for p in call.parameters)
        return f"  {call.name}({parameters}): {script_type(call.result)};"

    def parameter_kinds(call: Function) -> str:
        pairs = ", ".join(f'{p.name}: "{kind(p)}"' for p in call.parameters)
        return f"  {call.name}: {{ {pairs} }},"

    def layout(struct: Struct) -> str:
        pairs = ", ".join(f'{f.name}: "{kind(f)}"' for f in struct.fields)
        return f"  {struct.name}: {{ {pairs} }},"

    absent = (BINDINGS / "js/left-out.txt").read_text("utf-8").splitlines()
    absent_names = {line.split(":")[0] for line in absent}
    functions = [call for call in header.functions if call.name not in absent_names]
    callbacks = [known for known in header.types if isinstance(known, Function)]
    structs = [known for known in header.types if isinstance(known, Struct)]
    return [
        f"// {NOTICE}",
        "",
        *[
            f"export const {name} = {value};"
            for name, value in header.constants.items()
        ],
        "",
        "export interface Functions {",
        *map(signature, functions),
        "}",
        "",
        "export interface Callbacks {",
        *map(signature, callbacks),
        "}",
        "",
        "/** The kind of each parameter of each function and callback. */",
        "export const PARAMETERS = {",
        *map(parameter_kinds, [*functions, *callbacks]),
        "} as const;",
        "",
        "/** The kind of each field of each struct, in their order. */",
        "export const STRUCTS = {",
        *map(layout, structs),
        "} as const;",
    ]
