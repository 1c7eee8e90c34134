"""The likely cause of a beginner's exception, in a sentence."""

import re
import sys
from difflib import get_close_matches

from kata.judge.facts import Failure, Owner

_PYTHON_2_NAMES = {"raw_input", "xrange", "cmp", "unicode", "basestring", "long"}
_IS_NONE = (
    "Something is None here. A method with no `return` gives None, and so do "
    "`random.shuffle(...)`, `.append(...)` and `.sort()`: do not store what they return."
)
_BY_MESSAGE = [
    (r"__str__ returned non-string", "`__str__` must return the text, not print it."),
    (r"NoneType", _IS_NONE),
    (
        r"takes no arguments",
        "The class has no constructor. Is `__init__` spelt with two underscores "
        "on each side?",
    ),
    (
        r"takes \d+ positional arguments? but \d+ (was|were) given",
        "The first parameter of every method is `self`. Is one missing from the `def`?",
    ),
    (
        r"missing \d+ required positional",
        "The call and the `def` disagree about the parameters. A method is called on "
        "an object, such as `Thing().method()`, not on its class.",
    ),
    (
        r"object is not callable",
        "An attribute or a property probably has the same name as a method, and hides "
        "it. Rename the attribute.",
    ),
    (r"can only concatenate str", "Wrap it in str(...), or use an f-string."),
    (r"'method'", "A method was named without its brackets, so it was never called."),
    (r"is not iterable", "A list was needed here. Put a single item in brackets: [x]."),
    (r"'range' object", "In Python 3 a range is not a list. Write list(range(...))."),
    (r"from (an )?empty|out of range", "The list is shorter than this line expects."),
    (r"unhashable type: 'list'", "A set cannot hold a list. Make it a tuple(...)."),
    (r"unexpected keyword", "The `def` needs a parameter of exactly that name."),
    (r"recursion depth", "A method keeps calling itself."),
    (r"local variable", "Did you mean an attribute, with `self.` in front?"),
]


def likely_cause(failure: Failure, program: str) -> str:
    """`program` is the student's source text."""
    if failure.error == "NameError" and failure.name:
        return _unknown_name(failure.name, program)
    if failure.owner:
        return _unknown_attribute(failure.name, failure.owner, program)
    message = failure.message
    return next((cause for key, cause in _BY_MESSAGE if re.search(key, message)), "")


def _unknown_name(name: str, program: str) -> str:
    if name in _PYTHON_2_NAMES:
        return f"`{name}` belongs to Python 2, and this is Python 3."
    if name in sys.stdlib_module_names or name == "pytest":
        return f"Add `import {name}` at the top of the file."
    if name == "self":
        return "`self` must be the method's first parameter."
    if re.search(rf"self\.{name}\b|def {name}\(self", program):
        return f"Did you mean `self.{name}`?"
    if re.search(rf"\b{name}\b[^=\n]*=[^=]", program.partition("\nif __name__")[2]):
        return f"`{name}` is made under `if __name__`, which does not run on import."
    if re.search(rf"^class {name}\b", program, re.M):
        return f"Is `{name}` imported, or defined, before this line runs?"
    return (
        "Check the spelling. To reach something of the object's, put `self.` in front."
    )


def _unknown_attribute(name: str, owner: Owner, program: str) -> str:
    if owner.is_builtin and owner.class_name == "list":
        return "There is a list where one item should be. `append` adds a list whole."
    if owner.is_builtin:
        return ""
    for misspelt in get_close_matches(
        "__init__", owner.class_attributes, n=1, cutoff=0.6
    ):
        if "__init__" not in owner.class_attributes and f"def {misspelt}(" in program:
            return f"`{misspelt}` should be spelt `__init__`, or it never runs."
    if re.search(rf"^def {name}\(self", program, re.M):
        return f"`def {name}` is not indented, so it is outside the class."
    if re.search(rf"^\s+{name}\s*(:.*)?=[^=]", program, re.M):
        return f"`{name} = ...` is forgotten when the method ends. Write `self.{name}`."
    names = owner.class_attributes + owner.own_attributes
    if near := get_close_matches(name, names, n=1, cutoff=0.75):
        return f"There is a `{near[0]}`. The names must match exactly."
    return f"Give {owner.class_name} a method `{name}`, or set `self.{name}` in its `__init__`."
