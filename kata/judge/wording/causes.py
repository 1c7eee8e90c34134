"""What an error means, in plainer words, where the error itself shows that."""

import re
import sys
from difflib import get_close_matches

from kata.common.text import class_of
from kata.judge.facts import Failure, Owner
from kata.judge.outline import Outline
from kata.war.promised_names import PROMISED_NAMES

_NO_BRACKETS = "A method was named without its brackets, so it was never called."
_BY_MESSAGE = {
    r"^SyntaxError: Missing parentheses in call": "This is Python 2. Write print(...).",
    r"Error: invalid character '[\u2018-\u201d]": "Use straight quotes, not curly ones.",
    r"^TabError": "Indent with spaces only.",
    r"expected an indented block": "The line after a colon must start further right.",
    r"^IndentationError": "The lines of one block must start in the same column.",
    r"^SyntaxError: f-string": "This is Python {}.{}.".format(*sys.version_info),
    r"^NotImplementedError": "It is still a stub: replace the `raise` with your own code.",
    r"\(\) takes no arguments": "That class has no `__init__`, and no `@dataclass` above it.",
    r"^RecursionError": "Something keeps calling itself.",
    r"^KeyError": "The dictionary has no such key.",
    r"__str__ returned non-string": "`__str__` must return text.",
    r"'NoneType' object": "A value that this line uses is None.",
    r"not supported between instances of '[A-Z]": "Objects have no order. Compare their values.",
    r"can only concatenate str|for \+: '\w+' and 'str'": "`+` joins text only to text. "
    "Use str(...), or an f-string.",
    r"'method'": _NO_BRACKETS,
    r"'int' object is not iterable": "A number came where a list or a range was needed.",
    r"object is not iterable": "One item came where a list was needed.",
    r"'FixtureFunction": "To use a fixture, name it as a parameter of the test.",
    r"unhashable type: 'list'": "A set cannot hold a list, even inside a tuple.",
}
_ALWAYS_THE_LINES_FAULT = ("NameError", "UnboundLocalError", "NotImplementedError")
# A None or a list in such a place may have come from another line. These could not.
_AN_OBJECT = r"(?!NoneType)[A-Z]\w+"
_WRONG_OPERATION = re.compile(
    rf"between instances of '({_AN_OBJECT})' and '\1'|for \+: '(int|{_AN_OBJECT})' and 'str'"
    rf'|concatenate str \(not "(int|{_AN_OBJECT})"\)'
)


def is_the_lines_fault(failure: Failure, outline: Outline) -> bool:
    """Whether the line that raised is wrong, whatever it was given."""
    if failure.error == "AttributeError":
        return bool(_attribute_meant(failure, outline))
    return failure.error in _ALWAYS_THE_LINES_FAULT or bool(
        _WRONG_OPERATION.search(failure.message)
    )


def cause_of(failure: Failure, outline: Outline) -> str:
    code = failure.chain[-1].code if failure.chain else ""
    if failure.kind == "assertion":
        return _of_the_values(failure)
    if failure.kind == "syntax" and re.match(r"assert [^#=]*[^=!<>]=[^=]", code):
        return "To compare two values, write `==`."
    if failure.error == "NameError" and failure.name and failure.chain:
        return _unknown_name(failure, outline)
    if failure.miscalled and f" {failure.miscalled}(" in f" {code}":
        return "This calls it on the class. Make an object first, and call it on that."
    if meant := _attribute_meant(failure, outline):
        return f"There is a `{meant}`."
    if counts := re.search(
        r"\.\w+\(\) takes (\d+) positional .* but (\d+) were", failure.message
    ):
        takes, given = int(counts[1]) - 1, int(counts[2]) - 1
        if takes >= 0:
            return (
                f"Python counts `self` too: it takes {takes} of yours, and got {given}."
            )
    said = f"{failure.error}: {failure.message}"
    found = (cause for key, cause in _BY_MESSAGE.items() if re.search(key, said))
    return next(found, _unknown_attribute(failure.name, failure.owner))


def _of_the_values(failure: Failure) -> str:
    kinds = [value.type_name for value in failure.values]
    shown = {value.shown for value in failure.values}
    if "method" in kinds:
        return _NO_BRACKETS
    is_alike = len(kinds) == 2 and len(shown) == 1 and "<" in min(shown)
    is_equality = re.search(r"==|assertEqual| is (?!not)", failure.chain[-1].code)
    are_two = not (failure.difference or failure.values_are_one_object)
    if is_alike and is_equality and are_two:
        return "They look alike, but are different objects. Compare their str()."
    return ""


def _unknown_name(failure: Failure, outline: Outline) -> str:
    name, place = failure.name, failure.chain[-1]
    owner, found = outline.find(class_of(place.function)), outline.find(name)
    if name in {*sys.stdlib_module_names, "pytest"} and f"{name}." in place.code:
        return f"Add `import {name}` at the top of the file."
    if found and found.source.name != place.file:
        return (
            f"This file does not import `{name}`. Add it to the import line at the top."
        )
    is_a_member = owner and re.search(rf"self\.{name}\b|def {name}\(", owner.text)
    if is_a_member and "." in place.function:
        return f"`{name}` belongs to the object, so write `self.{name}`."
    if any(each.name.endswith(f".{name}") for each in outline.program):
        return f"`{name}` is a method. Call it on an object, as in `thing.{name}(...)`."
    function = outline.find(place.function)
    known = re.findall(r"(?m)(\w+)(?: =|,|\):|:)", function.text if function else "")
    known += [each.name for each in outline.definitions]
    if near := get_close_matches(name, set(known) - {name}, n=1, cutoff=0.75):
        return f"There is a `{near[0]}`."
    is_a_word = name.istitle() and re.search(rf"\b{name}\b(?![.(])", place.code)
    return "Without quotes, a word is a variable's name." if is_a_word else ""


def _attribute_meant(failure: Failure, outline: Outline) -> str:
    """Return the attribute of which this is the one misspelling."""
    name, owner = failure.name, failure.owner
    if not owner or owner.is_builtin or name in PROMISED_NAMES:
        return ""
    if len(re.findall(rf"\b{name}\b", outline.program_text)) > 1:
        return ""
    stored = re.findall(r"self\.(\w+)(?:: .*)? = ", outline.program_text)
    known = {*stored, *owner.attributes}
    return next(iter(get_close_matches(name, known, 1, 0.8)), "")


def _unknown_attribute(name: str, owner: Owner | None) -> str:
    if owner is None:
        return ""
    if owner.is_builtin:
        return f"What comes before `.{name}` is of the type {owner.class_name}."
    listed = ", ".join(f"`{each}`" for each in dict.fromkeys(owner.attributes[:12]))
    return f"It has {listed or 'no attributes at all'}."
