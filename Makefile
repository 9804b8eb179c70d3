# Each target sets up what it needs in .venv. The machine needs only Python 3.11+ and Rust.
PYTHON ?= python3
BIN := .venv/bin
ON_ALL_CORES := -n auto --maxprocesses 8 --dist worksteal
export PIP_QUIET := 1
export VIRTUAL_ENV := $(CURDIR)/.venv
# maturin refuses to choose between VIRTUAL_ENV and an active conda environment.
unexport CONDA_PREFIX
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: play build test test-lowest test-slow test-exhaustive lint api docs licenses bench wheel fuzz picture weights weights-11x11 tune scaling

play: build
	@$(BIN)/tictactoe

.venv/.ready: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install "pip>=25.1"
	$(BIN)/python -m pip install --group build
	touch $@

# One dependency group of pyproject.toml.
.venv/.group-%: .venv/.ready
	$(BIN)/python -m pip install --group $*
	touch $@

.PRECIOUS: .venv/.group-%

build: .venv/.ready
	$(BIN)/maturin develop --release --locked --quiet

# The Rust tests run meanwhile, as pip and the release build's last step each leave a core idle.
test:
	cargo test --locked --lib --quiet & rust=$$!; \
	$(MAKE) --no-print-directory build .venv/.group-test .venv/.group-peers; status=$$?; \
	wait $$rust && exit $$status
	$(BIN)/pytest $(ON_ALL_CORES)

# The tests start many interpreters, and each would compile the package again.
test test-slow test-lowest: export PYTHONDONTWRITEBYTECODE :=

# A second environment, with each dependency at its lower bound.
LOWEST := .venv/lowest
$(LOWEST)/.ready: .venv/.group-test tools/lower_bounds.py
	$(BIN)/python -m venv --clear --without-pip $(LOWEST)
	$(BIN)/python tools/lower_bounds.py > $(LOWEST)/pins.txt
	$(BIN)/python -m pip --python $(LOWEST) install --only-binary numpy --group test -r $(LOWEST)/pins.txt
	touch $@

# It borrows the module and the commands of .venv, so that nothing is built twice.
USES_A_DEPENDENCY := import (numpy|gymnasium|pettingzoo|pyte$$)|from (rich|textual)|terminal\(
test-lowest: build $(LOWEST)/.ready
	cp -R .venv/lib/python*/site-packages/tictactoe_rs* $(LOWEST)/lib/python*/site-packages
	cd $(BIN) && for name in *tictactoe; do \
		sed 's|/.venv/bin/|/$(LOWEST)/bin/|' $$name > ../lowest/bin/$$name && chmod +x ../lowest/bin/$$name || exit; \
	done
	$(LOWEST)/bin/pytest $(ON_ALL_CORES) $$(grep -lE '$(USES_A_DEPENDENCY)' tests/*/test_*.py) \
		tests/cli/test_*.py tests/slow/test_training_examples.py

# The long tests, and at their full size the sweeps that `make test` runs a part of.
test-slow: build .venv/.group-test .venv/.group-peers
	SLOW_TESTS=1 cargo test --locked --lib --quiet
	SLOW_TESTS=1 $(BIN)/pytest $(ON_ALL_CORES) tests/slow/test_*.py $$(grep -lw sized tests/*/test_*.py)

test-exhaustive:
	cargo test --locked --release -- --ignored

lint: build .venv/.group-lint .venv/.group-test
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --all-targets --all-features -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/mypy tests/package/typing_checks.py
	$(BIN)/stubtest tictactoe_rs._native
	@$(CRATE_LICENSES) > .venv/LICENSE-CRATES
	@cmp -s .venv/LICENSE-CRATES LICENSE-CRATES || { echo "LICENSE-CRATES is stale: run make licenses"; exit 1; }

api: build .venv/.group-test
	PYTHONPATH=tests $(BIN)/python tests/compat/test_public_api.py

# The manual as a site, in site/. A broken link or anchor fails it.
docs: .venv/.group-docs
	$(BIN)/mkdocs build --strict

CRATE_LICENSES := $(PYTHON) -X utf8 tools/crate_licenses.py
licenses:
	text=$$($(CRATE_LICENSES)) && printf '%s\n' "$$text" > LICENSE-CRATES

bench: .venv/.ready
	$(BIN)/maturin develop --release --locked --quiet --extras bench
	$(BIN)/python -m benchmarks $(ARGS)

wheel: .venv/.group-release
	rm -rf dist
	$(BIN)/maturin build --release --locked --sdist --out dist $(WHEEL_FLAGS)
	$(BIN)/twine check --strict dist/*

# Zig links against an old glibc, so that the wheel also installs on older Linux systems.
ifeq ($(shell uname),Linux)
WHEEL_FLAGS := --zig --compatibility manylinux2014
endif

# Other platforms, from Linux x86-64: see docs/internals/platforms.md. ARGS goes to pytest.
.PHONY: test-windows test-arm compare-windows compare-arm wheel-macos
test-windows test-arm: export PYTHONDONTWRITEBYTECODE :=
test-windows test-arm: test-%: compare-%
	target/platforms/$*/python -m pytest $(ARGS)

compare-windows compare-arm: compare-%: build
	tools/platforms/$*.sh
	$(BIN)/python tools/platforms/compare.py target/platforms/$*/python

wheel-macos: .venv/.group-release
	tools/platforms/macos.sh

SECONDS_EACH ?= 600
fuzz: build .venv/.group-test
	cargo fuzz --version || cargo install cargo-fuzz
	cargo fuzz run --sanitizer none read_board -- -dict=fuzz/boards.dict -max_len=400 -max_total_time=$(SECONDS_EACH)
	cargo fuzz run --sanitizer none check_proof -- -max_len=400 -max_total_time=$(SECONDS_EACH)
	PYTHONPATH=tests $(BIN)/python tests/movefile/test_grade_fuzz.py $(SECONDS_EACH)

picture: build .venv/.group-test
	$(BIN)/python docs/make_picture.py

# The trainer runs only here, so it may use all of this CPU's instructions.
TRAINER := RUSTFLAGS="-C target-cpu=native" cargo run --locked --release --target-dir target/trainer --example player --
PAIRS ?= 100
NODES ?= 10000
MOST_NODES ?= 3000000

weights:
	$(TRAINER) weights target/self-play src/play/weights

weights-11x11:
	$(TRAINER) 11x11 target/self-play src/play/weights

tune:
	$(TRAINER) tune target/tune $(PAIRS) $(NODES)

scaling:
	$(TRAINER) scaling target/scaling $(PAIRS) $(NODES) $(MOST_NODES)
