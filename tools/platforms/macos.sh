#!/usr/bin/env bash
# Builds the wheel for macOS on ARM into target/platforms/macos, and checks it without running it.
source "$(dirname "$0")/common.sh"
need file file
need unzip unzip

use_cross_rust
build_wheel "$work/macos" --zig --target aarch64-apple-darwin

twine check --strict "$wheel"
unzip -p "$wheel" '*/WHEEL' | grep -x 'Tag: cp311-abi3-macosx_11_0_arm64'
unzip -qoj "$wheel" '*/_native.abi3.so' -d "$work/macos"
file --brief "$work/macos/_native.abi3.so" | grep 'Mach-O 64-bit arm64'
