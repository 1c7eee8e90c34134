"""The pytest plugin of a workspace.

Bare `pytest`, and so `ptw`, gives the kata's verdict. Asking for anything in particular
(a file, `-k`, an editor's runner, coverage, mutmut) gives plain pytest.
"""

import gc
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import pytest

from kata.coach.workspace import Workspace
from kata.common import interrupts

_PLAIN_OPTIONS = (
    "collectonly help keyword markers markexpr show_fixtures_per_test showfixtures "
    "trace usepdb version xmlpath"
)


def pytest_addoption(pluginmanager: pytest.PytestPluginManager) -> None:
    """A workspace loads no plugins unasked, but an editor's coverage button needs one."""
    config: Any = pluginmanager.get_plugin("pytestconfig")
    given = [*config.invocation_params.args, os.environ.get("PYTEST_ADDOPTS", "")]
    if any("--cov" in argument for argument in given):
        pluginmanager.import_plugin("pytest_cov", consider_entry_points=True)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    options = early_config.known_args_namespace
    under_ptw = "pytest_watch.watcher" in sys.modules
    if under_ptw:
        from kata.coach import ptw

        # ptw adds --collect-only just to find its settings.
        asked = Namespace(**vars(options) | {"collectonly": False})
        ptw.take_over(
            Workspace(early_config.rootpath), _wants_the_verdict(early_config, asked)
        )
    elif _wants_the_verdict(early_config, options):
        interrupts.defer()
    if under_ptw or _wants_the_verdict(early_config, options):
        options.noconftest = True  # A student's code runs only in the judge's children.
        return
    sys.path.append(str(early_config.rootpath))
    # Bytecode can hide an edit made within the same second, which shows a stale green.
    sys.dont_write_bytecode = True
    for stale in early_config.rootpath.glob("__pycache__/*.pyc"):
        stale.unlink(missing_ok=True)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    if not _wants_the_verdict(config, config.option):
        if _under_coverage(config.option) and not config.option.file_or_dir:
            config.option.ignore = [
                *(config.option.ignore or []),
                config.rootpath / "steps",
            ]
        return None
    gc.disable()  # This process is about to end; only its children make garbage.
    from kata.coach.watch import Watch

    try:
        return Watch(Workspace(config.rootpath)).judge()
    except KeyboardInterrupt:
        return pytest.ExitCode.INTERRUPTED


def _wants_the_verdict(config: pytest.Config, options: Namespace) -> bool:
    root = config.rootpath.resolve()
    return not (
        any(Path(target).resolve() != root for target in options.file_or_dir)
        or any(getattr(options, name, None) for name in _PLAIN_OPTIONS.split())
        or any(name in sys.modules for name in ("vscode_pytest", "teamcity", "mutmut"))
        or _under_coverage(options)
    )


def _under_coverage(options: Namespace) -> bool:
    return "COVERAGE_RUN" in os.environ or bool(getattr(options, "cov_source", None))
