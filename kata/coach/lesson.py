"""A lesson, rendered for a terminal."""

import io

from kata.common.terminal import WIDTH, Row
from kata.course import Step
from kata.course.rubric import Rubric
from kata.war.text_templates import filled


def lesson(step: Step, rubric: Rubric) -> list[Row]:
    return rendered(filled(step.lesson, rubric.settings))


def rendered(text: str) -> list[Row]:
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console(file=io.StringIO(), width=WIDTH, legacy_windows=False)
    rows = []
    for segments in console.render_lines(
        Markdown(text, code_theme="ansi_light"), pad=False
    ):
        words = [segment for segment in segments if segment.text.strip()]
        styles = [segment.style for segment in words]
        is_heading = words and all(s and (s.bold or s.underline) for s in styles)
        rows.append(
            Row(
                "".join(s.text for s in segments).rstrip(), "bold" if is_heading else ""
            )
        )
    return rows
