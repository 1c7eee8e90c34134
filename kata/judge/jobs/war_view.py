"""The `war` that checks and bugs are given. `kata.author.War` describes it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from kata.author import Bug, Check, Failed, NeedsReview
from kata.judge.facts import CheckNote
from kata.judge.jobs.planting import Planter
from kata.judge.jobs.program import Program
from kata.judge.jobs.stand_ins import StandIns
from kata.runner import counter
from kata.runner.limits import CHECK_OPERATIONS, CHECK_SECONDS, SPARE_OPERATIONS
from kata.runner.outcome import Outcome, outcome_of


class WarView:
    def __init__(
        self,
        program: Program,
        settings: Mapping[str, int],
        stand_ins: Collection[str] = (),
        bugs: Collection[Bug] = (),
        stage: str = "",
    ) -> None:
        self.settings = settings
        self.stand_ins = StandIns(program.loader, stand_ins)
        self.planter = Planter(self, program.loader, bugs)
        self.on_restart: Callable[[], None] = lambda: None
        self.is_traced = False
        # For each run that a check has set up: whether it went that way.
        self.went_as_set_up: list[bool] = []
        self.operations, self.spare_operations = CHECK_OPERATIONS, SPARE_OPERATIONS
        # What other checks of the same classes have already seen.
        self.memo: dict[str, tuple[Any, dict[str, None], bool]] = {}
        self.hearing_prints = program.environment.hearing_prints
        self._program, self._stage = program, stage

    def __getattr__(self, name: str) -> Any:
        loader = self._program.loader
        for module in loader.modules_with(name):
            return loader.find_class(name) or getattr(module, name)
        kind = "class" if name[0].isupper() else "function"
        raise Failed(f"There is no {kind} called {name}. The name must be exact.")

    def load(self) -> None:
        self.stand_ins.load()
        self.planter.install()

    def restart(self, seed: int = 0, patience: int = 1) -> None:
        self.load()
        self.on_restart()
        self._program.environment.reset(seed)
        counter.allow(patience * self.operations, self.spare_operations)
        self._program.context.begin(self._stage, patience * CHECK_SECONDS)

    def outcome_of(self, check: Check) -> Outcome:
        def run() -> None:
            self.restart()
            if check.run(self) is False:
                raise Failed("This does not hold.")
            # The referee may have stopped a game on purpose.
            counter.allow(CHECK_OPERATIONS)

        return outcome_of(run)

    def remembered(self, key: str, observe: Callable[[], Any]) -> Any:
        if self.is_traced:
            return observe()
        if key not in self.memo:
            try:
                found = observe()
            except (Failed, NeedsReview) as error:
                found = error
            self.memo[key] = found, dict(counter.reached), self.stand_ins.borrowed
        found, reached, borrowed = self.memo[key]
        counter.reached |= reached
        self.stand_ins.borrowed |= borrowed
        if isinstance(found, Exception):
            raise found
        return found

    def printed_length(self) -> int:
        return self._program.environment.printed_length

    def printed(self) -> str:
        return self._program.environment.printed()

    def questions(self) -> int:
        return self._program.environment.questions

    def note(self, text: str) -> None:
        self._program.report(CheckNote(str(text)))
