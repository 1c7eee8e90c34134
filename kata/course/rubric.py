"""How marks are shared out. The default is the course's own `rubric.toml`."""

import json
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from shlex import quote

from kata import course
from kata.common.errors import KataError
from kata.common.formats import FORMAT, Json
from kata.common.text import decode, digest_of
from kata.course.rubric_keys import FILE_NAME, checked, read_toml

_SHARE_OF_ANOTHER_CLASS = 10


@dataclass(frozen=True)
class Rubric:
    total: float
    weights: dict[str, float]
    classes: dict[str, float]
    settings: dict[str, int]
    last_step: int = 9
    skip_part: int = 0
    # The `first_step`, `last_step` and `column` of each deadline, by its name.
    milestones: dict[str, Json] = field(default_factory=dict)
    by_hand: dict[str, float] = field(default_factory=dict)
    checks: dict[str, float] = field(default_factory=dict)
    bugs: dict[str, float] = field(default_factory=dict)
    # The instructor's own checks and bugs: source text by file name.
    private_checks: dict[str, str] = field(default_factory=dict)
    # In a handout, which has none of those: the `steps` that have some, and the `pages` on them.
    further_checks: Json = field(default_factory=dict)
    # No score depends on these, so changing them regrades nobody.
    pages: list[Path] = field(default_factory=list, repr=False)
    file: Path | None = field(default=None, repr=False, compare=False)

    def for_milestone(self, name: str | None) -> "Rubric":
        """Return the rubric of one deadline. The only one needs no name."""
        if not self.milestones:
            if name:
                raise KataError(f'The rubric has no milestones, so none is "{name}".')
            return self
        name = name or self.milestone
        if name not in self.milestones:
            choices = [
                f"  --milestone {quote(each)}    {self.for_milestone(each).step_numbers}"
                for each in self.milestones
            ]
            raise KataError(
                "\n".join(["Name one of the rubric's milestones:", *choices])
            )
        chosen = self.milestones[name]
        return replace(self, last_step=chosen["last_step"], milestones={name: chosen})

    def milestone_at(self, step: int) -> str | None:
        """Return the first deadline that this step does not lie beyond, or the last."""
        for name, milestone in self.milestones.items():
            if step <= milestone["last_step"]:
                return name
        return next(reversed(self.milestones), None)

    @property
    def milestone(self) -> str:
        """The name of the deadline, if there is just one."""
        return min(self.milestones) if len(self.milestones) == 1 else ""

    @property
    def column(self) -> str:
        return self.milestones[self.milestone]["column"] if self.milestone else ""

    @property
    def first_step(self) -> int:
        return min((each["first_step"] for each in self.milestones.values()), default=1)

    @property
    def steps(self) -> list[course.Step]:
        """The steps that students have been set by now."""
        steps = course.all_steps()[: self.last_step]
        return [step for step in steps if step.part != self.skip_part]

    @property
    def marked_steps(self) -> list[course.Step]:
        return [step for step in self.steps if step.number >= self.first_step]

    @property
    def step_numbers(self) -> str:
        """The marked steps, as in "steps 1 to 9 and 14 to 17"."""
        marked, spans = self.marked_steps, []
        for is_marked, group in groupby(course.all_steps(), lambda s: s in marked):
            first, *rest = (step.number for step in group)
            if is_marked:
                spans.append(f"{first} to {rest[-1]}" if rest else str(first))
        noun = "step" if len(marked) == 1 else "steps"
        return f"{noun} {' and '.join(spans)}"

    @property
    def scope(self) -> str:
        """What a score is for, as in "game (steps 7 to 9)"."""
        if self.milestone:
            return f"{self.milestone} ({self.step_numbers})"
        return self.step_numbers

    @property
    def lacks_further_checks(self) -> bool:
        """Whether these steps have private checks that only the instructor's rubric holds."""
        steps = self.further_checks.get("steps", [])
        return any(self.first_step <= step <= self.last_step for step in steps)

    def points_for(self, part: str) -> float:
        shares = self.weights | self.by_hand
        return self.total * shares[part] / sum(shares.values())

    def share_of(self, class_name: str) -> float:
        return self.classes.get(class_name, _SHARE_OF_ANOTHER_CLASS)

    @property
    def judged_total(self) -> float:
        """What the judge can give, without a person."""
        by_hand = sum(map(self.points_for, self.by_hand))
        return round(self.total - by_hand, 2) if by_hand else self.total

    @property
    def weighs_figures(self) -> bool:
        return bool(self.weights["mutation"] or self.weights["coverage"])

    def public(self) -> Json:
        secret = ("private_checks", "pages", "file")
        return {key: value for key, value in vars(self).items() if key not in secret}

    @property
    def digest(self) -> str:
        """Of all that a score depends on."""
        facts = self.public(), list(self.private_checks.values())
        return digest_of(json.dumps(facts, sort_keys=True).encode())

    def changes_since(self, old: "Rubric") -> list[str]:
        before, now = _by_key(old.public()), _by_key(self.public())
        changes = [
            f"{key} {before.get(key, 'unset')} to {now.get(key, 'unset')}"
            for key in before | now
            if before.get(key) != now.get(key)
        ]
        if [*old.private_checks.values()] != [*self.private_checks.values()]:
            changes.append("private_checks")
        return changes

    def to_toml(self, **more: object) -> str:
        """Return the public part, with any more keys."""
        import tomli_w

        values = {key: value for key, value in self.public().items() if value != {}}
        return tomli_w.dumps({"format": FORMAT} | values | more)

    def files(self) -> dict[str, str]:
        """Return all of it, as the files of one folder."""
        texts = enumerate(self.private_checks.values())
        private = {f"private_{number}.py": text for number, text in texts}
        return private | {FILE_NAME: self.to_toml(private_checks=list(private))}


def load_rubric(path: Path | None = None) -> Rubric:
    """Return the default rubric, changed by whatever the file sets."""
    folder = path.parent if path else course.WAR
    try:
        values = checked(read_toml(path) if path else {})
        values["private_checks"] = {
            name: decode(_named_file("private_checks", folder / name).read_bytes())
            for name in values["private_checks"]
        }
        values["pages"] = [
            _named_file("pages", folder / name) for name in values["pages"]
        ]
    except ValueError as error:
        raise KataError(f"The rubric {path} has a mistake: {error}") from None
    return Rubric(**values, file=path)


def restored(stored: Json) -> Rubric:
    """Return the rubric whose fields were stored as JSON."""
    private = dict(stored.pop("private_checks", {}))
    pages = [Path(page) for page in stored.pop("pages", [])]
    file = stored.pop("file", None)
    values = checked(stored)
    values.update(private_checks=private, pages=pages)
    return Rubric(**values, file=file and Path(file))


def _named_file(key: str, path: Path) -> Path:
    if not path.is_file():
        raise ValueError(f"`{key}` names {path}, and there is no such file.")
    return path


def _by_key(table: Json, prefix: str = "") -> Json:
    values: Json = {}
    for name, value in table.items():
        if isinstance(value, dict):
            values |= _by_key(value, f"{prefix}{name}.")
        else:
            values[prefix + name] = value
    return values
