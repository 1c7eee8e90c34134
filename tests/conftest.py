import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")
settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _cache_of_its_own(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
