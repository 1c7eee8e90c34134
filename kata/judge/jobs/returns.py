"""Running a failed test once more, to see what each of the student's functions returned."""

import sys
from dataclasses import replace
from types import FrameType
from typing import Any

from kata.judge.facts import FailedTest, Return
from kata.judge.jobs.failures import place_at
from kata.judge.jobs.program import Program
from kata.runner.limits import CHECK_SECONDS, CHECK_STEPS
from kata.runner.suite import Test


def with_returns(failed: FailedTest, test: Test, program: Program) -> FailedTest:
    if failed.failure.kind not in ("assertion", "crash"):
        return failed
    loader, test_code = program.loader, getattr(test.function, "__code__", None)
    latest: dict[str, tuple[str, int, bool, int]] = {}
    test_frames: list[FrameType] = []

    def on_event(frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if event == "call" and code is test_code:
            test_frames.append(frame)
        elif (
            event == "return"
            and loader.source_at(code.co_filename)
            and code is not test_code
        ):
            test_line = test_frames[-1].f_lineno if test_frames else 0
            latest.pop(code.co_qualname, None)
            latest[code.co_qualname] = (
                code.co_filename,
                frame.f_lineno,
                value is None,
                test_line,
            )

    before = sys.getprofile()
    sys.setprofile(on_event)
    try:
        (again,) = program.suite.run(
            [test], lambda _: CHECK_STEPS // 10, label="returns", seconds=CHECK_SECONDS
        )
    finally:
        sys.setprofile(before)
    # A function that an exception passed through did not return.
    unwound = {place.function for place in failed.failure.chain}
    returns = [
        Return(place_at(source, line, function), gave_none, test_line)
        for function, (file, line, gave_none, test_line) in latest.items()
        if (source := loader.source_at(file))
        and function not in unwound
        and "<" not in function
    ]
    if type(again.error).__name__ != failed.failure.error:
        return failed
    return replace(failed, failure=replace(failed.failure, returns=returns))
