"""Flaws in how a class is laid out, and the failures that they account for."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from kata.judge.facts import Failure
from kata.judge.flaws import Flaw
from kata.judge.outline import Definition, Outline
from kata.war.readings import PROMISED_NAMES

_SPECIAL = {
    "__init__": r"_*in+i?t+_*(self)?|_+int_+|__new",
    "__str__": r"_*(to_?)?str(ing)?_*",
}


def class_flaws(
    name: str, method: str, failure: Failure, outline: Outline
) -> Iterator[Flaw]:
    """Yield those of class `name` that bear on a failure in or about its `method`."""
    cls = outline.find(name)
    if cls is None:
        if name in PROMISED_NAMES and (
            near := get_close_matches(
                name,
                [
                    d.name
                    for d in outline.program
                    if "." not in d.name and d.name not in PROMISED_NAMES
                ],
                1,
                0.7,
            )
        ):
            found = outline.find(near[0])
            yield from (
                [Flaw("near miss", found.place(), (near[0], name))] if found else []
            )
        return
    if not isinstance(cls.node, ast.ClassDef):
        return
    yield from _defined_twice(name, outline)
    members = {
        d.node.name: d for d in outline.program if d.name == f"{name}.{d.node.name}"
    }
    wanted = {
        method,
        failure.name if failure.owner and failure.owner.class_name == name else "",
    }
    for each in sorted(wanted - {""}) + [
        f.partition(".")[2] for f in failure.visited if f.startswith(f"{name}.")
    ]:
        yield from _defined_twice(f"{name}.{each}", outline)
    for special in ["__init__", *(wanted & {"__str__"})]:
        for other, member in members.items() if special not in members else []:
            if re.fullmatch(_SPECIAL[special], other, re.I):
                yield Flaw("misspelt special", member.place(), (other, special))
    for missing in sorted(wanted - members.keys() - {""}):
        yield from _misplaced(missing, cls, members, outline)
    for member in [members[each] for each in wanted & members.keys()]:
        first = getattr(member.node, "args", None)
        names = [a.arg for a in first.posonlyargs + first.args] if first else ["self"]
        if (
            failure.error in ("TypeError", "NameError")
            and "self" not in names
            and not member.node.decorator_list
            and (failure.name == "self" or " takes " in failure.message)
        ):
            yield Flaw("no self", member.place(), (member.node.name,))
    if "__init__" not in members and not (cls.node.decorator_list or cls.node.bases):
        fields = any(isinstance(s, ast.AnnAssign) and not s.value for s in cls.body)
        if re.match(rf"{name}\(\) takes no", failure.message):
            yield Flaw(
                "fields without dataclass" if fields else "no constructor",
                cls.place(),
                (name,),
            )
    yield from _attribute_flaws(cls, members, failure)


def who_reads(
    failure: Failure, name: str, outline: Outline
) -> tuple[list[str], Flaw | None]:
    """Return the methods that ran and read the failure's first option.

    A call that could take an option that nothing reads, but is not given it, is a flaw.
    """
    ran = [
        d
        for f in failure.visited
        if f.startswith(f"{name}.") and (d := outline.find(f))
    ]
    option, constructor = failure.options[0], outline.find(f"{name}.__init__")
    text = ast.unparse(constructor.node) if constructor else ""
    stored = re.search(rf"self\.(\w+) = {option}\b", text)
    if not stored:
        return [], None
    others = [each for each in ran if each != constructor]
    readers = [d.name for d in others if f"self.{stored[1]}" in ast.unparse(d.node)]
    takers = {
        d.node.name
        for d in outline.program
        if re.match(rf"[^\n]*\b{option}\b", ast.unparse(d.node))
    }
    for caller in [] if readers else others:
        for node in caller.nodes:
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in takers:
                return [], Flaw("not handed on", caller.place(node), (stored[1],))
    return readers, None


def _defined_twice(name: str, outline: Outline) -> Iterator[Flaw]:
    same = [
        d
        for d in outline.program
        if d.name == name and not ("." in name and d.node.decorator_list)
    ]
    if len(same) > 1 and same[-2].source == same[-1].source:
        lines = str(same[-2].node.lineno), str(same[-1].node.lineno)
        yield Flaw("defined twice", same[-1].place(), (name, *lines))


def _misplaced(
    method: str, cls: Definition, members: dict[str, Definition], outline: Outline
) -> Iterator[Flaw]:
    others = [name for name in members if name not in PROMISED_NAMES]
    for near in (
        get_close_matches(method, others, 1, 0.75) if method in PROMISED_NAMES else []
    ):
        yield Flaw("near miss", members[near].place(), (near, method))
    for each in outline.program:
        if each.name == method and isinstance(each.node, ast.FunctionDef):
            yield Flaw("outside its class", each.place(), (method, cls.name))
        for node in each.nodes if isinstance(each.node, ast.FunctionDef) else []:
            if isinstance(node, ast.FunctionDef) and node.name == method:
                yield Flaw("inside a function", each.place(node), (method, each.name))


def _attribute_flaws(
    cls: Definition, members: dict[str, Definition], failure: Failure
) -> Iterator[Flaw]:
    stored = {
        node.attr: member.place(node)
        for member in reversed(members.values())
        for node in member.nodes
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
    }
    for name in sorted(stored.keys() & members.keys()):
        if not members[name].node.decorator_list:
            yield Flaw("hides a method", stored[name], (name,))
    text = ast.unparse(cls.node)
    if (
        failure.owner
        and failure.owner.class_name == cls.name
        and failure.name not in stored
    ):
        for near in get_close_matches(failure.name, stored, 1, 0.75):
            if len(re.findall(rf"\.{near}\b", text)) == 1 and (
                stored[near].code.endswith(failure.name)
                or text.count(f".{failure.name}") > 1
            ):
                yield Flaw(
                    "near miss", stored[near], (f"self.{near}", f"self.{failure.name}")
                )
    for statement in cls.body if failure.kind in ("assertion", "expectation") else []:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, value
            ):
                changed = re.search(
                    rf"\.{name}(\.(append|extend|insert|put)\(| \+=)", text
                )
                own = (
                    re.search(
                        rf"self\.{name}\b[^=\n(+]*= ",
                        ast.unparse(members["__init__"].node),
                    )
                    if "__init__" in members
                    else None
                )
                if (
                    isinstance(value, ast.List | ast.Call)
                    and changed
                    and not own
                    and not cls.node.decorator_list
                ):
                    yield Flaw(
                        "class attribute", cls.place(statement), (name, cls.name)
                    )
