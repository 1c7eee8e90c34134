"""mutmut's own mutants of a source file. Only `generate` knows mutmut's insides."""

import contextlib
import hashlib
import json
import tempfile
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from kata.common.files import write_whole
from kata.judge.outline import definitions_in
from kata.submission import Source

NOT_INSTALLED = (
    "mutmut, which makes the mutants, is not installed. On Intel Macs and on Windows on "
    "ARM it is left out, because it needs a compiler there."
)
_CACHE_VERSION = "mutmut 3.10.0, layout 1"


@dataclass(frozen=True)
class Mutant:
    name: str
    module: str
    function: str  # "method" is written "Class.method".
    line: int
    column: int
    # The lines of the whole function, and what they become.
    first_line: int
    last_line: int
    text: str

    def applied_to(self, source: Source) -> str:
        lines = source.text.split("\n")
        lines[self.first_line - 1 : self.last_line] = self.text.split("\n")
        return "\n".join(lines)


def is_installed() -> bool:
    return find_spec("mutmut") is not None


def mutants_of(source: Source, *, cached: bool) -> list[Mutant]:
    """Generating takes longer than running, and depends on this file alone."""
    if not cached:
        return generate(source)
    from platformdirs import user_cache_path

    key = f"{_CACHE_VERSION}\n{source.module}\n{source.text}".encode(errors="replace")
    path = user_cache_path("war-kata") / f"{hashlib.sha256(key).hexdigest()}.json"
    with contextlib.suppress(OSError, ValueError, TypeError):
        return [Mutant(**mutant) for mutant in json.loads(path.read_bytes())]
    mutants = generate(source)
    with contextlib.suppress(OSError):
        write_whole(path, json.dumps([asdict(mutant) for mutant in mutants]))
    return mutants


def generate(source: Source) -> list[Mutant]:
    # mutmut reads its settings from the current folder, and insists on having some.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("setup.cfg").write_text(f"[mutmut]\nsource_paths={source.module}.py\n")
        from mutmut.mutation import file_mutation
        from mutmut.mutation.trampoline_templates import mangle_function_name

        module, mutations, *_ = file_mutation.create_mutations(source.name, source.text)
    by_function = file_mutation.group_by_top_level_node(mutations)
    mutants, definitions = [], definitions_in(source)
    for owner, function in _functions(module):
        class_name = owner.name.value if owner else None
        name = function.name.value
        prefix = mangle_function_name(name=name, class_name=class_name)
        for number, mutation in enumerate(by_function.get(function, []), start=1):
            span = mutation.source_span
            assert span
            if number == 1:
                own = [d for d in definitions if d.node.name == name]
                first_line = max(
                    d.first_line for d in own if span.start_line in d.lines
                )
                length = _rendered(module, owner, function).count("\n")
            changed = file_mutation.deep_replace(
                function, mutation.original_node, mutation.mutated_node
            )
            mutants.append(
                Mutant(
                    name=f"{source.module}.{prefix}__mutmut_{number}",
                    module=source.module,
                    function=f"{class_name}.{name}" if owner else name,
                    line=span.start_line,
                    column=span.start_column,
                    first_line=first_line,
                    last_line=first_line + length,
                    text=_rendered(module, owner, changed),
                )
            )
    return mutants


def _functions(module: Any) -> list[tuple[Any, Any]]:
    import libcst

    found: list[tuple[Any, Any]] = []
    for statement in module.body:
        if isinstance(statement, libcst.ClassDef):
            found += [(statement, member) for member in statement.body.body]
        else:
            found.append((None, statement))
    return [pair for pair in found if isinstance(pair[1], libcst.FunctionDef)]


def _rendered(module: Any, owner: Any, function: Any) -> str:
    """Return the function's text, indented as it is in the file."""
    import libcst

    node = function.with_changes(leading_lines=[])
    if owner is None:
        return module.code_for_node(node).rstrip("\n")
    block = libcst.IndentedBlock([node], indent=owner.body.indent)
    return module.code_for_node(block).strip("\n")
