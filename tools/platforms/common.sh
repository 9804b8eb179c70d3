# What the scripts of this folder share. The Makefile runs them, with .venv on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/tools/platforms
work=$PWD/target/platforms
mkdir -p "$work"

# need PROGRAM PACKAGE
need() {
    command -v "$1" > /dev/null || { echo "$1 is missing: install $2" >&2; exit 1; }
}

# conda_create FOLDER ARGUMENT...
conda_create() {
    need micromamba micromamba
    rm -rf "$1"
    micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@"
}

# A compiler of its own, as a standard library serves only the version that built it.
use_cross_rust() {
    if [ ! -e "$work/rust/.ready" ]; then
        conda_create "$work/rust" --no-deps {rust,rust-src}=1.94.0 \
            rust-std-{x86_64-unknown-linux-gnu,aarch64-unknown-linux-gnu,aarch64-apple-darwin}=1.94.0
        touch "$work/rust/.ready"
    fi
    export PATH=$work/rust/bin:$PATH CARGO_TARGET_DIR=$work/cargo
}

# build_wheel FOLDER MATURIN_ARGUMENT... leaves the wheel's path in $wheel.
build_wheel() {
    rm -f "$1"/*.whl
    maturin build --release --locked --quiet --out "$@"
    wheel=$(echo "$1"/*.whl)
}

# install_wheel FOLDER SITE_PACKAGES PIP_ARGUMENT... installs what the workflow's wheel job does.
install_wheel() {
    if [ pyproject.toml -nt "$2/.ready" ]; then
        # This machine's pip is much faster than the emulated one.
        python -m pip install --upgrade --no-compile --only-binary :all: --python-version 3.12 \
            --target "${@:2}" --group test pygame-ce pip "$wheel"
        touch "$2/.ready"
    fi
    # Only the emulated one writes commands that run there.
    "$1/python" -m pip install --no-index --no-deps --no-compile --force-reinstall \
        --no-warn-script-location "$wheel"
}
