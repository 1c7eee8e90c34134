"""The job that measures which lines and branches a student's passing tests run."""

import json
from dataclasses import dataclass
from pathlib import Path

from kata.judge.habits import open_program
from kata.judge.own_tests import OwnTests
from kata.results import Json
from kata.runner.inside import Bench
from kata.runner.limits import TEST_SECONDS, TEST_STEPS
from kata.runner.suite import Suite, with_suite


@dataclass(frozen=True)
class CoverageJob:
    ignored_tests: list[str]

    def __call__(self, bench: Bench) -> None:
        if open_program(bench):
            with_suite(bench, lambda suite: self._measure(bench, suite))

    def _measure(self, bench: Bench, suite: Suite) -> None:
        from coverage import Coverage

        loader = bench.loader
        own = OwnTests(bench, suite, loader.load)
        own.run_once(self.ignored_tests)
        passing = {test.id for test in own.passing}
        answer = {"count": len(passing), "failures": own.failures}
        bench.answer("own", answer | {"notes": own.import_notes})
        files = [str(loader.path_of(source)) for source in loader.submission.code]
        coverage = Coverage(data_file=None, branch=True, config_file=False)
        coverage.set_option("run:include", [f"*/{Path(file).name}" for file in files])
        coverage.clear_exclude()  # A comment in the student's file must not raise it.
        coverage.exclude(r"^\s*raise NotImplementedError\b")  # A later step's stub.
        with coverage.collect():
            loader.load()
            tests = [
                t for t in suite.collect(loader.submission.tests) if t.id in passing
            ]
            for _ in suite.run(tests, lambda _: TEST_STEPS, label="coverage"):
                pass
        bench.begin("coverage report", TEST_SECONDS)
        coverage.json_report(files, outfile="coverage.json")
        report = json.loads(Path("coverage.json").read_bytes())
        bench.answer("coverage", _by_function(report, bench))


def _by_function(report: Json, bench: Bench) -> list[Json]:
    names = {source.module: source.name for source in bench.loader.submission.code}
    return [
        {
            "file": names[Path(file).stem],
            "function": function,
            "covered": summary["covered_lines"] + summary["covered_branches"],
            "total": summary["num_statements"] + summary["num_branches"],
            "missing_lines": region["missing_lines"],
            "partial_lines": sorted(
                {start for start, _ in region["missing_branches"]}
                - set(region["missing_lines"])
            ),
        }
        for file, measured in report["files"].items()
        for function, region in measured["functions"].items()
        if function and (summary := region["summary"])
    ]
