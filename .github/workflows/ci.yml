name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: rustup component add clippy rustfmt
      # make lint, test, test-slow and test-lowest. Each installs its own Python packages.
      - run: .ci/run
      - run: make docs

  exhaustive:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: make test-exhaustive

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      # So that the tests read the same bytes on Windows as elsewhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      - run: cargo test --locked
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --sdist --out dist
          manylinux: auto
      # PettingZoo's own tic-tac-toe, in docs/training.md, needs pygame. The tests that need the
      # other peers skip themselves here; the check job runs those, and tests/slow.
      - name: Test the wheel
        run: |
          python -m pip install "pip>=25.1"
          python -m pip install --group test pygame-ce dist/*.whl
          python -m pytest -n auto --dist worksteal
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: dist
