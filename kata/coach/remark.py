"""One remark on a new or changed test that passes. It costs nothing, and is made once."""

import contextlib
import zlib
from dataclasses import replace

from kata.coach.memory import Memory
from kata.coach.verdict import Verdict
from kata.common.text import function_of, shorten
from kata.judge.conclusions import asks_for_more
from kata.judge.facts import TriedTests
from kata.judge.jobs.on_correct_programs import PassingTestsJob
from kata.judge.outline import Outline
from kata.runner.job import Abandoned, Executor
from kata.runner.sandbox import Sandbox

_ASKS_FOR_MORE = (
    "Note: {test} asks for more than the rules do, which leave open {choice}. "
    "A correct refactoring could break it."
)


def with_a_remark(
    verdict: Verdict, memory: Memory, executor: Executor = Sandbox
) -> Memory:
    task = verdict.task
    if memory.remark or task.test or task.diagnosis or not verdict.own_tests:
        return memory
    outline = Outline(verdict.submission)
    digests = {}
    for name in verdict.own_tests.passed:
        if test := outline.find(function_of(name)):
            digests[name] = str(zlib.crc32(test.text.encode(errors="replace")))
    remarks = {}
    if new := [name for name in digests if digests[name] not in memory.remarked]:
        job = PassingTestsJob(verdict.plan, new)
        with contextlib.suppress(Abandoned), executor(job, verdict.submission) as run:
            for tried in run.fact(TriedTests).tests:
                if choice := asks_for_more(tried):
                    said = _ASKS_FOR_MORE.format(
                        test=shorten(tried.name, 50), choice=choice
                    )
                    remarks[digests[tried.name]] = said
    # The test that was written last comes first. The others wait for a later save.
    remark = remarks.popitem()[1] if remarks else ""
    return replace(
        memory, remarked=sorted(digests.values() - remarks.keys()), remark=remark
    )
