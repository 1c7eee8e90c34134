import pytest

from tests.grading.conftest import term  # noqa: F401
from tests.grading.term import CLASS, FULL, TERM
from tests.marking.page import Page
from tests.support import edited

BROKEN = FULL | {"war.py": edited(FULL["war.py"], "class Card:", "class Card")}


@pytest.fixture
def styled(term):  # noqa: F811
    """Style is worth 10 of 100. Ana and Bo have the other 90, and Cy and Di 54."""
    term.write(
        {
            "rubric.toml": "[weights]\ncode = 54\ntests = 36\n[by_hand]\nstyle = 10\n"
            + TERM
        }
    )
    term.grade()
    return term


@pytest.fixture
def untidy(term):  # noqa: F811
    """Ana and Cy are late, Eli's code cannot run, and Flo has handed in nothing."""
    term.download("class.zip", CLASS | {5: BROKEN}, late=(1, 3))
    term.grade()
    return term


@pytest.fixture
def opened(tmp_path):
    return lambda name="": Page(tmp_path / "out", name)
