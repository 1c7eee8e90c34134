import pytest

from tests.grading.term import FIRST, Term


@pytest.fixture
def term(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Everyone here has the published tests.
    monkeypatch.setattr("kata.grading.classroom.flag_copies", lambda *_: [])
    return Term(tmp_path, getattr(request, "param", "Canvas"))


@pytest.fixture
def graded(term):
    assert term.grade() == FIRST
    return term
