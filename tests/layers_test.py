import ast
import re

import pytest

from kata import course

LAYERS = {
    "__main__": 9,
    "browser": 9,
    "cli": 8,
    "marking": 7,
    "coach": 6,
    "grading": 6,
    "judge": 5,
    "war": 4,
    "author": 3,
    "runner": 2,
    "submission": 1,
    "course": 0,
    "common": -1,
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
            if top != "kata" or other in (own, "__version__"):
                continue
            if LAYERS[other] >= LAYERS[own]:
                wrong.append(f"{path} imports {name}")
    assert wrong == []


@pytest.mark.parametrize("call", ["os.fork(", "subprocess.Popen("])
def test_there_is_one_way_to_start_a_students_code(call):
    callers = [path.name for path in MODULES if call in path.read_text("utf-8")]
    assert callers == ["child.py"]


def code_of(path):
    tree = ast.parse(path.read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant("a docstring")
    return ast.unparse(tree)


def is_in(layer, path):
    return path.is_relative_to(course.PACKAGE / layer)


def test_only_kata_war_knows_the_game():
    words = r"(?i)\b(cards?|decks?|players?|dick|jane|suits?|aces?|spades|play_round)\b"
    words += r"|\b(clubs|hearts|diamonds|(?-i:Game)|both hands|the referee|the game)\b"
    found = [
        f"{path}: {word}"
        for path in MODULES
        if not is_in("war", path)
        for word in re.findall(words, code_of(path))
    ]
    assert found == []


def test_only_what_runs_a_students_code_touches_the_import_system():
    # The plugin gives plain pytest the workspace, and loads nothing itself.
    writes = r"sys\.path(?!\.append\(str\(early)\b|sys\.modules(\[[^]]*\] =|\.pop)"
    touching = [path for path in MODULES if re.search(writes, code_of(path))]
    assert touching
    others = [path.name for path in touching if not is_in("runner", path)]
    assert others == ["__main__.py"]  # It keeps a student's folder from hiding modules.


def imports_of(*patterns):
    paths = [path for each in patterns for path in course.PACKAGE.glob(each)]
    assert len(paths) >= len(patterns)
    return {name for path in paths for name in imported_by(path)}


def test_what_runs_or_decides_imports_no_wording():
    names = imports_of(
        *("judge/jobs/*.py", "judge/evidence.py", "judge/bug_results.py"),
        *("judge/scoring.py", "judge/diagnosis.py", "judge/conclusions.py"),
        *("coach/next_task.py", "coach/step_status.py", "coach/verdict.py"),
    )
    assert [name for name in names if re.search("wording|task_text", name)] == []


def test_what_words_or_draws_runs_nothing():
    names = imports_of("judge/wording/*.py", "coach/task_text.py", "coach/screen.py")
    assert [name for name in names if re.search("evidence|jobs|sandbox", name)] == []


def test_no_command_leaves_the_sandbox():
    users = [path.name for path in MODULES if "InProcess" in code_of(path)]
    assert users == [
        "executor.py",
        "warm_up.py",
        "in_process.py",
    ]  # The first is the browser's.


def test_no_two_classes_share_a_name():
    texts = [path.read_text("utf-8") for path in MODULES]
    names = [
        name for text in texts for name in re.findall(r"(?m)^class ([A-Z]\w*)", text)
    ]
    assert len(names) == len(set(names))
