"""The job that gets pytest's own short report on the first failing test of a file."""

import re
from dataclasses import dataclass

from kata.common.text import shorten
from kata.judge.facts import PytestReport
from kata.judge.jobs.program import Program, ProgramJob
from kata.runner import counter
from kata.runner.limits import TEST_OPERATIONS, TEST_SECONDS

_OPTIONS = (
    "-x -q --tb=short --capture=sys --color=no --disable-plugin-autoload --rootdir=."
)


@dataclass(frozen=True)
class PytestJob(ProgramJob):
    file: str
    needs_pytest = False

    def run(self, program: Program) -> None:
        import pytest

        loader = program.loader
        source = next(each for each in loader.sources if each.name == self.file)
        options = [*_OPTIONS.split(), "-pno:cacheprovider", "-pno:faulthandler"]
        options += ["-o", "verbosity_assertions=2"]  # So that nothing is left out.
        program.environment.reset()
        counter.allow(TEST_OPERATIONS)
        program.context.begin("pytest", TEST_SECONDS)
        pytest.main([*options, "--import-mode=importlib", loader.path_of(source).name])
        found = re.search(
            r"(?s)= FAILURES =+\n(.*?)\n=+ ", program.environment.printed()
        )
        report = re.sub(r" at 0x\w+", "", found[1] if found else "")
        # The lines before the whole diff say the same, and fit on a screen.
        lines = re.split(r"(?m)(^E +\n)?^E +Full diff:", report)[0].splitlines()
        program.report(PytestReport([shorten(line, 400) for line in lines[:200]]))
