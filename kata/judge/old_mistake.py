"""A mistake that only our checks saw, kept so that it can be put back once it is mended."""

import ast
from dataclasses import dataclass
from textwrap import dedent

from kata.judge.outline import Outline, definitions_in, tree_of
from kata.submission import Source, Submission

_MOST_LINES = 5
# A class's name, or nothing for the top of the file, and the name of a function or a value.
Key = tuple[str, str]


@dataclass(frozen=True)
class OldMistake:
    # The check that failed, its method, and the error that it met, if any.
    check: str
    about: str
    error: str
    # The program as it was, by module, and the functions that the check entered.
    texts: dict[str, str]
    reached: list[str]
    # What the check saw, for a hint.
    story: str = ""

    def put_back_in(self, submission: Submission) -> dict[str, str]:
        """Return the text of each module that changes. All their other work stays."""
        if not Outline(submission).find(self.about):  # It has been moved or renamed.
            return {}
        texts = {}
        for source in submission.code:
            if changed := self._changed_in(source):
                tree = ast.parse(source.text)
                for key, old in changed.items():
                    _replace(tree, key, old)
                texts[source.module] = ast.unparse(tree)
        return texts

    def lines_as_they_were(self, submission: Submission) -> str:
        """Return those that have changed. If lines were only added or moved, the function."""
        changed, whole = [], []
        for source in submission.code:
            lines, now = self._old(source).lines, _parts_of(tree_of(source))
            for key, old in self._changed_in(source).items():
                kept = {_first_line(each) for each in _statements_in(now.get(key))}
                gone = [s for s in _statements_in(old) if _first_line(s) not in kept]
                changed += [lines[each.lineno - 1] for each in gone]
                whole += [lines[each.lineno - 1] for each in _statements_in(old)]
        shown = list(dict.fromkeys(changed)) or whole
        more = ["..."] if shown[_MOST_LINES:] else []
        return "\n".join([dedent("\n".join(shown[:_MOST_LINES])), *more])

    def _old(self, source: Source) -> Source:
        return Source(source.module, source.name, self.texts.get(source.module, ""))

    def _changed_in(self, source: Source) -> dict[Key, ast.stmt]:
        """Return the old values, and the old functions that the check entered, which differ."""
        old, now = self._old(source), _parts_of(tree_of(source))
        unreached = {
            each.node for each in definitions_in(old) if each.name not in self.reached
        }
        return {
            key: part
            for key, part in _parts_of(tree_of(old)).items()
            if part not in unreached
            if key not in now or ast.dump(part) != ast.dump(now[key])
        }


def _parts_of(tree: ast.Module) -> dict[Key, ast.stmt]:
    return {
        (owner, name): statement
        for owner, body in _bodies_of(tree).items()
        for statement in body
        if (name := _name_of(statement))
    }


def _bodies_of(tree: ast.Module) -> dict[str, list[ast.stmt]]:
    classes = [each for each in tree.body if isinstance(each, ast.ClassDef)]
    return {"": tree.body} | {each.name: each.body for each in classes}


def _name_of(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]):
            return name
        case ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _replace(tree: ast.Module, key: Key, old: ast.stmt) -> None:
    owner, name = key
    body = _bodies_of(tree).get(owner, [])
    if name in map(_name_of, body):
        body[:] = [old if _name_of(each) == name else each for each in body]
    else:
        body.append(old)


def _statements_in(part: ast.stmt | None) -> list[ast.stmt]:
    """Return them in order, without docstrings."""
    nodes = ast.walk(part) if part else ()
    found = [each for each in nodes if isinstance(each, ast.stmt)]
    found = [each for each in found if ast.unparse(each) != "''"]
    return sorted(found, key=lambda each: each.lineno)


def _first_line(statement: ast.stmt) -> str:
    return ast.unparse(statement).partition("\n")[0]
