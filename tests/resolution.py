"""`tox -e installs`: every system can install from wheels. It asks the package index."""

from itertools import product

from tests.support import REPOSITORY, run

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
HAS_MUTMUT = {
    "x86_64-apple-darwin": False,
    "aarch64-apple-darwin": True,
    "x86_64-pc-windows-msvc": True,
    "aarch64-pc-windows-msvc": False,
    "x86_64-manylinux_2_28": True,
    "aarch64-manylinux_2_28": True,
}


def uv(*arguments):
    # These two come only as source, but are pure Python.
    wheels = ["--only-binary=:all:", "--no-binary=pytest-watch", "--no-binary=docopt"]
    done = run("uv", "pip", *arguments, *wheels, cwd=REPOSITORY)
    assert done.returncode == 0, (arguments, done.stderr)
    return done.stderr


def test_no_system_needs_a_compiler(tmp_path):
    lock = tmp_path / "pylock.toml"
    uv("compile", "pyproject.toml", "--universal", "-o", lock)
    install = ["install", "--dry-run", "--offline", "-r", lock, "--target", tmp_path]
    for system, python in product(HAS_MUTMUT, PYTHONS):
        plan = uv(*install, "--python-platform", system, "--python-version", python)
        assert ("mutmut==" in plan) == HAS_MUTMUT[system], (system, python)
