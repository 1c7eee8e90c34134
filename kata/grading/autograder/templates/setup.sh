#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

# Prints a Python of at least 3.$1. Ubuntu 22.04's python3.11 is only a release candidate.
installed() {
    local usable="import sys, ensurepip; v = sys.version_info
sys.exit(v < (3, $1) or v.releaselevel != 'final')"
    for candidate in python3.1{4,3,2,1} /usr/bin/python3 python3; do
        if "$candidate" -c "$usable" 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    return 1
}

# uv's builds run on Ubuntu, Fedora and Rocky alike, so no package manager is needed.
fetched() {
    export UV_UNMANAGED_INSTALL="$root/uv" UV_PYTHON_INSTALL_DIR="$root/python"
    curl -LsSf https://astral.sh/uv/install.sh | sh >&2 &&
        "$root/uv/uv" python install 3.14 >&2 &&
        "$root/uv/uv" python find --managed-python 3.14
}

# Students may use the newest syntax, so an older Python is the last resort.
if ! python=$(installed 14 || fetched || installed 11); then
    echo "This image has no Python 3.11 or later, and none could be downloaded." >&2
    exit 1
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/pip" install --quiet -r "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/kata"
mkdir -p "$root/python"
chmod -R a+rX "$root/python" "$root/venv" "$root/source"
