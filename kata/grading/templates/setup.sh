#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

find_python() {
    for candidate in /usr/bin/python3 /usr/bin/python3.1{4,3,2,1} python3; do
        if "$candidate" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    return 1
}

if ! find_python >/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y python3-venv
    # Ubuntu 22.04's own Python is 3.10.
    find_python >/dev/null || apt-get install -y python3.11 python3.11-venv
fi
"$(find_python)" -m venv "$root/venv"
"$root/venv/bin/pip" install --quiet -r "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/kata"
chmod -R a+rX "$root/venv" "$root/source"
