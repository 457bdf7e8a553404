# What the parts of CI share. Source it; it moves to the top of the repository.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

step() {
    printf '\n== [%ds] %s\n' "$SECONDS" "$*"
    "$@"
}

# with_shared FILE COMMAND...: runs the command if the shared cases have that file, or says why not.
with_shared() {
    if [ -e "../shared/$1" ]; then
        step "${@:2}"
    else
        printf '\n== SKIPPED, because there is no ../shared/%s: %s\n' "$1" "${*:2}"
    fi
}

# need PROGRAM PACKAGE...: installs Debian's packages unless the program is there already.
need() {
    command -v "$1" >/dev/null && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    step "${as_root[@]}" apt-get update -qq
    step "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${@:2}"
}

# conda_rust VERSION TARGET...: prints the folder of a conda-forge Rust with those targets.
conda_rust() {
    local folder="${XDG_CACHE_HOME:-$HOME/.cache}/veclife/rust-$1" packages=("rust=$1") target
    for target in "${@:2}"; do
        folder+="+$target"
        packages+=("rust-std-$target=$1")
    done
    if [ ! -e "$folder/complete" ]; then
        rm -rf "$folder"
        micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "${packages[@]}" >&2 ||
            return
        touch "$folder/complete"
    fi
    echo "$folder"
}

# oldest_numpy: prints the Python of an environment with the oldest numpy that veclife accepts.
oldest_numpy() {
    local folder=$PWD/target/oldest-numpy version
    version=$(sed -n 's/.*"numpy>=\(.*\)".*/\1/p' crates/python/pyproject.toml)
    python3 -m venv "$folder" >&2 &&
        "$folder/bin/python" -m pip install --quiet "numpy==$version.*" >&2 &&
        echo "$folder/bin/python"
}

# works PROGRAM: runs an installed command away from the checkout.
works() (
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    cd "$folder"
    test "$("$1" run --demo example-2)" = 4
    "$1" learn init course >/dev/null
)

lint_python() {
    step .venv/bin/ruff check .
    step .venv/bin/ruff format --check .
    step .venv/bin/mypy --strict --exclude-gitignore notebooks
}
