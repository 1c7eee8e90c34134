"""Install the kata into .venv beside this file, and run `kata start`.

Any Python 3 must be able to read this file, so that an old one can say what is needed.
"""

import sys

# In a handout, a student's own random.py may lie beside this file.
del sys.path[: not getattr(sys.flags, "safe_path", sys.flags.isolated)]

import os
import re
import shutil
import subprocess

HERE = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(HERE, ".venv")
PYTHON = os.path.join(VENV, "Scripts\\python.exe" if os.name == "nt" else "bin/python")
TOO_OLD = (
    "The kata needs Python 3.11 or later, and this is Python " + sys.version.split()[0]
    + ".\nInstall a newer one from https://www.python.org/downloads/, open a new terminal,"
    "\nand paste the same line again."
)  # fmt: skip
NO_VENV = (
    "Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv"
)
NOT_INSTALLED = "The kata could not be installed. The lines above say why."


def main() -> int:
    if not is_usable(PYTHON, "pip"):
        others = [shutil.which("python3." + str(minor)) for minor in range(20, 10, -1)]
        python = next(filter(is_usable, filter(None, [sys.executable, *others])), None)
        if python is None:
            sys.exit(TOO_OLD)
        # An earlier try may have left one that was made with an old Python.
        clear = ["--clear"] if os.path.exists(os.path.join(VENV, "pyvenv.cfg")) else []
        if subprocess.call([python, "-I", "-m", "venv", *clear, VENV]):
            sys.exit(NO_VENV)
    print("Installing the kata. The first time, this takes a minute.", flush=True)
    pip = [
        PYTHON,
        "-P",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
    ]
    if subprocess.call([*pip, "--prefer-binary", what_to_install()], cwd=HERE):
        sys.exit(NOT_INSTALLED)
    kata = [PYTHON, "-P", "-m", "kata", "start", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, kata)
    return subprocess.call(kata)


def is_usable(python: str, module: str = "sys") -> bool:
    test = "import sys, " + module + "; sys.exit(sys.version_info < (3, 11))"
    try:
        return not subprocess.call(
            [python, "-I", "-c", test], stderr=subprocess.DEVNULL
        )
    except OSError:
        return False


def what_to_install() -> str:
    """A handout names the kata's source. Anywhere else, this folder is the source."""
    try:
        with open(os.path.join(HERE, "handout.toml"), encoding="utf-8-sig") as handout:
            return re.findall(r'install = "(.*)"', handout.read())[0]
    except (OSError, IndexError):
        return HERE


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
