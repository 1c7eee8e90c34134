"""Notes on what a student's files do when imported, and on habits to mend."""

from dataclasses import replace

from kata.judge.explain import explain
from kata.results import Finding
from kata.runner.inside import Bench
from kata.runner.loader import Loader, Stumble

_UNDER_MAIN = 'Move it under `if __name__ == "__main__":`.'
_HABITS = {
    "input": "input() waits for a person, and a test has nobody to type. The kata "
    "answered it for you. The computer should play by itself.",
    "sleep": "sleep() makes every test wait. The kata skipped the wait.",
    "breakpoint": "breakpoint() is skipped here. To use it, run one test by itself.",
    "main": f"main() starts the tests whenever this file is imported. {_UNDER_MAIN}",
}


def open_program(bench: Bench) -> bool:
    """Import the program, and answer "problem" or "import notes". False if it cannot."""
    loader = bench.loader
    try:
        stumbles = loader.first_load()
    except BaseException as error:
        bench.answer("problem", explain(error, loader))
        return False
    notes = stumble_notes(stumbles, loader)
    if loader.early_annotation:
        note = explain(loader.early_annotation, loader)
        text = "This annotation names a class before it exists. Put the name in quotes."
        notes.append(replace(note, text=text, stops_python=True))
    bench.answer("problem", None)
    bench.answer("import notes", notes + habit_notes(bench))
    return True


def stumble_notes(stumbles: list[Stumble], loader: Loader) -> list[Finding]:
    return [_stumble_note(stumble, loader) for stumble in stumbles]


def habit_notes(bench: Bench) -> list[Finding]:
    return [
        source.finding(_HABITS[habit], line)
        for habit, (file, line) in bench.surroundings.habits.items()
        if (source := bench.loader.source_at(file))
    ]


def _stumble_note(stumble: Stumble, loader: Loader) -> Finding:
    source, line = stumble.source, stumble.line
    runs = f"This line runs whenever {source.name} is imported, as it is by every test."
    if stumble.error is None or isinstance(stumble.error, SystemExit):
        return source.finding(f"{runs} {_UNDER_MAIN}", line)
    cause = explain(stumble.error, loader)
    if not cause.line:
        return source.finding(cause.text, line, stops_python=True)
    if (
        line
        and not stumble.is_class
        and (cause.file, cause.line) != (source.name, line)
    ):
        text = f"{runs} {_UNDER_MAIN} It fails at {cause}"
        return source.finding(text, line, stops_python=True)
    return replace(cause, stops_python=True)
