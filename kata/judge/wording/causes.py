"""Why something failed. Each sentence is given only where the evidence establishes it."""

import ast
import re
import sys
from difflib import get_close_matches

from kata.judge.blame import miscalled
from kata.judge.facts import Failure, Owner
from kata.judge.flaws import Flaw
from kata.judge.outline import Outline

_FLAWS = {
    "defined twice": (
        "`{0}` is defined twice, at lines {1} and {2}, and Python keeps only the "
        "second. Make them one."
    ),
    "misspelt special": "`{0}` should be spelt `{1}`, or Python never calls it.",
    "near miss": "There is a `{0}`, but no `{1}`. The names must match exactly.",
    "outside its class": "`def {0}` is not indented, so it is outside `{1}`.",
    "inside a function": "`def {0}` is indented too far, so it is inside `{1}`.",
    "no self": "`{0}` has no `self`, which is the first parameter of every method.",
    "no constructor": "`{0}` has no `__init__`.",
    "fields without dataclass": (
        "`{0}` lists fields, but has no `@dataclass` above it and no `__init__`."
    ),
    "hides a method": "The attribute `self.{0}` hides the method `{0}`. Rename the attribute.",
    "class attribute": (
        "`{0}` is made once, in the class body, so every {1} shares it. "
        "Make it in `__init__`."
    ),
    "shared default": (
        "The default `{0}` is made once, so every object shares it. Make "
        "it inside the method."
    ),
    "raise left": "This `raise` is left over from the stub, beside your code in `{0}`. Delete it.",
    "no return": "`{0}` has no `return`, so it gives None.",
    "prints instead": "`{0}` prints, but has no `return`, so it gives None.",
    "stores None": (
        "`{0}(...)` returns None, so `{1}` becomes None. Call it "
        "without storing the result."
    ),
    "stores a class": (
        "This stores the class `{0}` itself. `{0}(...)`, with "
        "brackets, makes an object."
    ),
    "stores another parameter": (
        "This stores `{1}` as the attribute `{0}`, though `{0}` is a parameter too."
    ),
    "stuck loop": "Nothing inside this loop gives {0} a new value.",
    "ends first turn": "This `return` is inside the loop, so it ends the loop's first turn.",
    "not called": "`{0}` has no brackets, so the method is never called.",
    "local for attribute": (
        "`{0} = ...` is forgotten when the method ends. The attribute is `self.{0}`."
    ),
    "plus after equals": "`=+` sets `{0}`. To add to it, write `+=`.",
    "no effect": "This line works out a value and throws it away.",
    "braces without f": "This text has no `f` in front, so its braces are not filled in.",
    "same on both sides": "This has `{0}` on both sides.",
    "constant after or": "`or {0}` is always true. Each side of an `or` needs its own comparison.",
    "never reached": "This line never runs, because the `return` on line {0} comes first.",
    "unused parameter": "This method never uses its parameter `{0}`.",
    "not handed on": "`self.{0}` is stored, but this call is not given it.",
    "not imported": "This line does not import `{0}`. Add it.",
    "alias": "`{0}` is a second name for the very same list. Keep a copy with list(...).",
}
_PYTHON_2_NAMES = {"raw_input", "xrange", "cmp", "unicode", "basestring", "long"}
_IMPORTED_FROM = {
    "dataclass": "dataclasses",
    "given": "hypothesis",
    "strategies": "hypothesis",
}
# What Python's own message proves, in plainer words.
_BY_MESSAGE = [
    (r"__str__ returned non-string", "`__str__` must return text."),
    (r"^'NoneType' object", "A value that this line uses is None."),
    (
        r"can only concatenate str",
        "`+` joins text only to text. Use str(...), or an f-string.",
    ),
    (r"'method'", "A method was named without its brackets, so it was never called."),
    (
        r"^'int' object is not iterable",
        "A number came where a list or a range was needed.",
    ),
    (r"object is not iterable", "One item came where a list was needed."),
    (r"^'range' object", "In Python 3 a range is not a list. Write list(range(...))."),
    (r"unhashable type: 'list'", "A set cannot hold a list, even inside a tuple."),
]


def flaw_in_words(flaw: Flaw) -> str:
    return _FLAWS[flaw.kind].format(*flaw.details)


def cause_of(failure: Failure, outline: Outline) -> str:
    chain = failure.chain
    if failure.kind == "stub" and chain:
        return "It is still a stub: replace the `raise` with your own code."
    if failure.kind == "assertion":
        return _look_alikes(failure)
    if failure.kind != "crash":
        return ""
    if failure.error == "NameError" and failure.name and chain:
        return _unknown_name(failure, outline)
    if failure.owner:
        return _unknown_attribute(failure.name, failure.owner)
    if failure.error == "KeyError":
        return "The dictionary has no such key yet."
    if (
        failure.error == "RecursionError"
        and chain[1:]
        and chain[-1].function == chain[-2].function
    ):
        return f"`{chain[-1].function}` keeps calling itself."
    if (name := miscalled(failure)) and (method := outline.find(name)):
        if chain and re.search(rf"(?<![\w.]){re.escape(name)}\(", chain[-1].code):
            owner = name.partition(".")[0]
            return f"This calls it on the class. Make an object first: `{owner}(...)`."
        parameters = (
            [a.arg for a in ast.walk(method.node.args) if isinstance(a, ast.arg)]
            if isinstance(method.node, ast.FunctionDef)
            else []
        )
        return f"Its `def` has the parameters ({', '.join(parameters)})."
    return next(
        (say for key, say in _BY_MESSAGE if re.search(key, failure.message)), ""
    )


def _look_alikes(failure: Failure) -> str:
    values = failure.values
    if any(value.type_name == "method" for value in values):
        return "A method was named without its brackets, so it was never called."
    if len(values) != 2 or failure.difference or failure.values_are_one_object:
        return ""
    is_equality = re.search(r"==|assertEqual| is (?!not)", failure.chain[-1].code)
    if is_equality and values[0].shown == values[1].shown and "<" in values[0].shown:
        return "They look alike, but are different objects. Compare their str()."
    return ""


def _unknown_name(failure: Failure, outline: Outline) -> str:
    name, place = failure.name, failure.chain[-1]
    program = outline.submission.program_text
    if name in _PYTHON_2_NAMES:
        return f"`{name}` belongs to Python 2, and this is Python 3."
    if (
        name in sys.stdlib_module_names or name == "pytest"
    ) and f"{name}." in place.code:
        return f"Add `import {name}` at the top of the file."
    if name in _IMPORTED_FROM:
        return (
            f"Add `from {_IMPORTED_FROM[name]} import {name}` at the top of the file."
        )
    owner = (
        outline.find(place.function.partition(".")[0])
        if "." in place.function
        else None
    )
    if owner and re.search(
        rf"self\.{name}\b|def {name}\(|^    {name} =", ast.unparse(owner.node), re.M
    ):
        return f"`{name}` belongs to the object, so write `self.{name}`."
    if re.search(rf"\b{name}\b[^=\n]*=[^=]", program.partition("\nif __name__")[2]):
        return f"`{name}` is made under `if __name__`, which does not run on import."
    if (
        (later := outline.find(name))
        and later.source.name == place.file
        and later.node.lineno > place.line
    ):
        return f"`{name}` is defined only further down, at line {later.node.lineno}."
    function = outline.find(place.function)
    known = [each.name for each in outline.definitions] + [
        node.id if isinstance(node, ast.Name) else node.arg
        for node in (ast.walk(function.node) if function else [])
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    ]
    near = get_close_matches(name, set(known) - {name}, n=1, cutoff=0.75)
    return (
        f"There is a `{near[0]}`."
        if near
        else "Without quotes, a word is a variable's name."
    )


def _unknown_attribute(name: str, owner: Owner) -> str:
    if owner.is_builtin:
        return f"What comes before `.{name}` is of the type {owner.class_name}."
    has = [
        n
        for n in owner.class_attributes + owner.own_attributes
        if not n.startswith("__")
    ]
    listed = ", ".join(f"`{each}`" for each in dict.fromkeys(has[:12]))
    is_list_method = hasattr(list, name) and name not in ("count", "index")
    not_a_list = f"A {owner.class_name} is not a list. " if is_list_method else ""
    return f"{not_a_list}It has {listed or 'no attributes at all'}."
