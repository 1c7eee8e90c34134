"""The job that measures which lines and branches a student's passing tests run."""

import json
from dataclasses import dataclass
from pathlib import Path

from kata.common.formats import Json
from kata.judge import facts
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.suite import Suite, Version
from kata.runner.limits import TEST_SECONDS


@dataclass(frozen=True)
class CoverageJob(ProgramJob):
    ignored_tests: list[str]

    def run(self, program: Program) -> None:
        from coverage import Coverage

        loader = program.loader
        suite = Suite(program, loader.load, self.ignored_tests)
        program.report(suite.first_run)
        files = [str(loader.path_of(source)) for source in loader.submission.code]
        coverage = Coverage(data_file=None, branch=True, config_file=False)
        coverage.set_option("run:include", [f"*/{Path(file).name}" for file in files])
        coverage.clear_exclude()  # A comment in the student's file must not raise it.
        coverage.exclude(r"^\s*raise NotImplementedError\b")  # A later step's stub.
        with coverage.collect():
            suite.outcomes(suite.passing, Version("coverage", load=loader.load))
        program.context.begin("coverage report", TEST_SECONDS)
        coverage.json_report(files, outfile="coverage.json")
        report = json.loads(Path("coverage.json").read_bytes())
        program.report(facts.Coverage(_by_function(report, program)))


def _by_function(report: Json, program: Program) -> list[facts.FunctionCoverage]:
    names = {source.module: source.name for source in program.loader.submission.code}
    return [
        facts.FunctionCoverage(
            file=names[Path(file).stem],
            function=function,
            covered=summary["covered_lines"] + summary["covered_branches"],
            total=summary["num_statements"] + summary["num_branches"],
            missing_lines=region["missing_lines"],
            partial_lines=sorted(
                {start for start, _ in region["missing_branches"]}
                - set(region["missing_lines"])
            ),
        )
        for file, measured in report["files"].items()
        for function, region in measured["functions"].items()
        if function and (summary := region["summary"])
    ]
