import ast

import pytest

from kata import course

LAYERS = {
    "__main__": 6,
    "cli": 5,
    "coach": 4,
    "grading": 4,
    "judge": 3,
    "war": 1,
    "runner": 2,
}
MODULES = [
    path
    for path in sorted(course.PACKAGE.rglob("*.py"))
    if not {"steps", "solutions"} & set(path.relative_to(course.PACKAGE).parts)
]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_imports_point_one_way():
    wrong = []
    for path in MODULES:
        own = path.relative_to(course.PACKAGE).parts[0].removesuffix(".py")
        for name in imported_by(path):
            top, other, *_ = [*name.split("."), ""]
            if (
                top == "kata"
                and other != own
                and LAYERS.get(other, 0) >= LAYERS.get(own, 1)
            ):
                wrong.append(f"{path} imports {name}")
    assert wrong == []


@pytest.mark.parametrize("call", ["os.fork(", "subprocess.Popen("])
def test_there_is_one_way_to_start_a_students_code(call):
    callers = [path.name for path in MODULES if call in path.read_text("utf-8")]
    assert callers == ["child.py"]
