import pytest

from kata import course
from kata.coach import scaffold


@pytest.fixture
def workspace(tmp_path):
    root = tmp_path / "my w\u00e4r"
    scaffold.prepare(root, None, part=1)
    return root


@pytest.fixture
def at_step(tmp_path):
    def make(number):
        root = tmp_path / f"from {number}"
        scaffold.prepare(root, course.step_numbered(number), part=1)
        return root

    return make
