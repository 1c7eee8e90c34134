"""Answering the page. It keeps the student's files, and sends them with each request."""

import base64
import gc
import json
import sys
from collections.abc import Callable
from operator import itemgetter
from pathlib import Path

from kata import course
from kata.browser import transfer, views
from kata.browser.executor import Heartbeat, executor, report_new_lines
from kata.coach import history, scaffold
from kata.coach.closer_look import with_a_closer_look
from kata.coach.hints import next_hint
from kata.coach.memory import Memory
from kata.coach.remark import with_a_remark
from kata.coach.verdict import Verdict, begin_the_next_step, could_not_run, examine
from kata.coach.why import heading_of, trace_of
from kata.coach.workspace import Workspace
from kata.common.errors import KataError
from kata.common.files import write_whole
from kata.common.formats import Json
from kata.common.message import Message
from kata.judge.facts import GameFrames, Opened
from kata.judge.jobs.game_frames import FramesJob

# A worker's stack is small, and overflowing it ends Python with no RecursionError.
_MOST_CALLS_DEEP = 200


def start(root: str, heartbeat: Heartbeat) -> "Session":
    gc.freeze()  # What is imported by now need never be searched again.
    gc.set_threshold(20_000)
    gc.enable()
    sys.setrecursionlimit(_MOST_CALLS_DEEP)
    report_new_lines(heartbeat)
    return Session(root, heartbeat)


class Session:
    def __init__(self, root: str, heartbeat: Heartbeat) -> None:
        self._workspace, self._heartbeat = Workspace(Path(root)), heartbeat
        self._verdict: Verdict | None = None
        self._files: dict[str, str] = {}

    def answer(self, text: str) -> str:
        request = json.loads(text)
        actions: dict[str, Callable[[Json], Json]] = {
            "check": self._check,
            "onward": self._onward,
            "hint": self._hint,
            "why": self._why,
            "game": self._game,
            "score": self._score,
            "closer look": self._closer_look,
            "open": self._open,
        }
        self._take(request["files"])
        # A run that was stopped may go better this time.
        if request["action"] == "check":
            self._verdict = None
        try:
            if request.get("stopped"):
                reply = self._stopped(request)
            else:
                reply = actions[request["action"]](request)
        except KataError as error:
            reply = {"refusal": str(error)}
        records = {name: self._workspace.text_of(name) for name in transfer.RECORDS}
        records[course.HISTORY_FILE] = history.to_hand_in(self._workspace).decode()
        for name in course.supplied().keys() - self._files.keys():
            if text := self._workspace.text_of(name):
                records[name] = text
        self._files |= records
        return json.dumps({"records": records} | reply)

    def _take(self, files: dict[str, str]) -> None:
        if files != self._files:
            for name in self._files.keys() | files.keys():
                (self._workspace.root / name).unlink(missing_ok=True)
                if files.get(name) or (name in files and name.endswith(".py")):
                    write_whole(self._workspace.root / name, files[name])
            self._files, self._verdict = files, None

    def _judged(self) -> Verdict:
        if self._verdict is None:
            workspace, progress = self._workspace, self._workspace.progress()
            steps = workspace.steps(progress.part, progress.skipped)
            scaffold.supply(workspace, steps, progress.start)
            scaffold.provide_own_files(workspace, course.step_numbered(progress.start))
            reached = [step for step in steps if step.number <= progress.begun]
            run = executor(self._heartbeat, reached)
            past = Memory.of(workspace).past
            self._verdict = examine(
                workspace, workspace.submission(), past, executor=run
            )
        return self._verdict

    def _looked_at_closely(self) -> Verdict:
        self._verdict = with_a_closer_look(self._judged(), executor(self._heartbeat))
        return self._verdict

    def _shown(self, verdict: Verdict) -> Json:
        memory = Memory.of(self._workspace).after(verdict)
        history.record(self._workspace, verdict, memory).save(self._workspace)
        return {"verdict": views.verdict_view(self._workspace, verdict, memory)}

    def _check(self, _: Json) -> Json:
        return self._shown(self._judged())

    def _stopped(self, request: Json) -> Json:
        """The page ended the worker before this one, which had gone quiet or crashed."""
        file, line, seconds = itemgetter("file", "line", "seconds")(request["stopped"])
        said = "Python crashed while it ran your code."
        if seconds:
            said = (
                f"Your code was stopped: one call never finished in {seconds} seconds."
            )
        why, submission = Message(said), self._workspace.submission()
        for source in submission.sources:
            if source.name == file and line <= len(source.lines):
                said += " This is the last new line that it reached."
                why = Message(said, file, line, source.lines[line - 1].strip())
        if request["action"] not in ("check", "onward"):
            raise KataError(str(why))
        self._verdict = could_not_run(self._workspace, submission, why, why.file)
        return self._shown(self._verdict)

    def _onward(self, request: Json) -> Json:
        verdict = self._judged()
        if request["part"]:
            scaffold.prepare(self._workspace.root, None, request["part"])
        elif refusal := begin_the_next_step(self._workspace, verdict):
            return self._check(request) | {"refusal": refusal}
        self._verdict = None
        return self._check(request)

    def _hint(self, _: Json) -> Json:
        shown = self._shown(self._looked_at_closely())
        return shown | {
            "hint": views.paragraphs(next_hint(self._workspace, self._judged()))
        }

    def _why(self, request: Json) -> Json:
        verdict, opened = self._looked_at_closely(), request.get("opened", [])
        rows = trace_of(verdict, executor(self._heartbeat), opened, can_open=True)
        said = views.paragraphs(heading_of(verdict, bool(rows)))
        return self._check(request) | {
            "why": {"said": said, "rows": views.trace_view(rows)}
        }

    def _game(self, request: Json) -> Json:
        verdict = self._judged()
        game = GameFrames("")
        if verdict.own_tests:
            job = FramesJob(verdict.plan, request.get("seed"))
            with executor(self._heartbeat)(job, verdict.submission) as run:
                failure = run.fact(Opened).failure
                game = GameFrames("", failure) if failure else run.fact(GameFrames)
        return self._check(request) | {"game": views.game_view(game, verdict)}

    def _score(self, _: Json) -> Json:
        from kata.cli.score_sheet import score_sheet
        from kata.judge.report import judge

        workspace = self._workspace
        run = executor(self._heartbeat)
        rubric = workspace.milestone_of(workspace.rubric())
        report = judge(workspace.submission(), rubric, executor=run)
        rows = score_sheet(report | {"limits": []})
        return {"score": {"points": report["score"], "said": views.paragraphs(rows)}}

    def _closer_look(self, _: Json) -> Json:
        """Return what is too slow for the first answer: the faulty line, or a remark."""
        first = self._verdict
        if first is None:
            return {}
        verdict = self._looked_at_closely()
        shown = {} if verdict == first else self._shown(verdict)
        memory = Memory.of(self._workspace)
        memory = with_a_remark(verdict, memory, executor(self._heartbeat))
        memory.save(self._workspace)
        return shown | {"remark": memory.remark}

    def _open(self, request: Json) -> Json:
        data = base64.b64decode(request["zip"])
        return {
            "opened": transfer.unpacked(request["name"], data, self._workspace.root)
        }
