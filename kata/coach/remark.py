"""One remark on a new or changed test that passes. It costs nothing, and is made once."""

import contextlib
import zlib
from dataclasses import replace

from kata.coach.memory import Memory
from kata.coach.verdict import Verdict
from kata.judge.facts import TriedTests
from kata.judge.jobs.on_correct_programs import PassingTestsJob
from kata.judge.outline import Outline
from kata.judge.ruling import ruling_on
from kata.runner.job import Abandoned, Executor
from kata.runner.sandbox import Sandbox


def with_a_remark(
    verdict: Verdict, memory: Memory, executor: Executor = Sandbox
) -> Memory:
    if memory.remark or not verdict.own_tests or verdict.task.test or verdict.task.row:
        return memory
    outline, digests, remarks = Outline(verdict.submission), {}, {}
    for name in verdict.own_tests.passed:
        if test := outline.find(name.partition("[")[0]):
            digests[name] = str(zlib.crc32(test.text.encode(errors="replace")))
    if new := [name for name in digests if digests[name] not in memory.remarked]:
        job = PassingTestsJob(verdict.plan, new)
        with contextlib.suppress(Abandoned), executor(job, verdict.submission) as run:
            for row in run.fact(TriedTests).rows:
                if ruling := ruling_on(row, faulty=[]):
                    remarks[digests[row.name]] = (
                        f"Note: {ruling.sentence(row.name)} {ruling.next}"
                    )
    # The test that was written last comes first. The others wait for a later save.
    remark = remarks.popitem()[1] if remarks else ""
    return replace(
        memory, remarked=sorted({*digests.values()} - {*remarks}), remark=remark
    )
