"""Run the named benchmarks, or the usual ones. They need Linux."""

import platform
import tempfile
from pathlib import Path

import click

from benchmarks import browser, copies, grading, marking, mutation, simulation, watching
from kata import course
from kata.common.workers import core_count

_BENCHMARKS = {
    "watch": watching.save_to_verdict,
    "browser": browser.against_pyodide_and_ptw,
    "many": watching.with_many_tests,
    "advice": watching.advice_alone,
    "growth": watching.over_many_saves,
    "mutate": mutation.against_mutmut,
    "empty": mutation.without_assertions,
    "simulate": simulation.against_a_bare_loop,
    "grade": grading.against_plain_pytest,
    "regrade": grading.after_one_entry,
    "mark": marking.against_a_regrade,
    "gradescope": grading.gradescopes_metadata,
    "mistakes": grading.with_mistakes,
    "copies": copies.at_two_sizes,
    "scale": grading.at_scale,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(_BENCHMARKS)))
@click.option(
    "--subject",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=course.steps_through(1)[-1].solution,
    help="A folder with war.py and war_test.py, or for `mistakes` a folder for each student.",
)
def main(names: tuple[str, ...], subject: Path) -> None:
    print(f"Python {platform.python_version()}, {core_count()} cores")
    for name in names or _BENCHMARKS:
        with tempfile.TemporaryDirectory() as scratch:
            for line in _BENCHMARKS[name](subject, Path(scratch)):
                print(f"{name}: {line}", flush=True)


main()
