"""Trying a rubric on the published solution, before any student meets it."""

from dataclasses import replace

from kata.common.errors import KataError
from kata.course.rubric import Rubric
from kata.judge import catalog, private
from kata.judge.evidence import Evidence
from kata.judge.wording.explain import Explainer
from kata.runner.sandbox import Sandbox
from kata.submission import model_answer


def try_on_the_solution(rubric: Rubric) -> list[str]:
    """Raises for a mistake in the rubric or a broken check. Returns any doubts."""
    plan, doubts = catalog.grading_plan(rubric), []
    if not rubric.private_checks:
        return []
    solution = replace(model_answer(rubric.steps[-1]), tests=[])
    with Evidence(solution, plan, Sandbox) as evidence:
        results = map(evidence.check, filter(private.owns, plan.marked_checks))
        unmet = {
            result.check.id: result for result in results if result.status != "pass"
        }
        for id, result in unmet.items():
            said = Explainer(evidence.outline).check(result).text
            if result.status == "review":
                raise KataError(f"In the rubric's `private_checks`, {id}: {said}")
            doubts.append(
                f"The private check {id} fails on the published solution, as you may intend. {said}"
            )
        for bug in filter(private.owns, plan.bugs):
            witness = evidence.witness(bug)
            if bug.witness.id in unmet or witness.story:
                continue
            does = (
                "crashes" if witness.is_plantable else "does not make its witness fail"
            )
            doubts.append(f"The private bug {bug.id} {does} on the published solution.")
    return doubts
