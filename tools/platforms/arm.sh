#!/usr/bin/env bash
# Makes target/platforms/arm/python: Python for Linux ARM under qemu, with this checkout installed.
source "$(dirname "$0")/common.sh"
need qemu-aarch64 qemu-user
need aarch64-linux-gnu-gcc "gcc-aarch64-linux-gnu and libc6-dev-arm64-cross"
home=$work/arm
prefix=$home/prefix

if [ ! -x "$home/python" ]; then
    CONDA_OVERRIDE_GLIBC=2.36 conda_create "$prefix" --platform linux-aarch64 python=3.12
    # With -0 this script is sys.executable, so the processes that tests start are emulated too.
    cat > "$home/python" <<END
#!/bin/sh
export PYTHONHOME="$prefix" UNDER_QEMU=1
exec qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu cortex-a72 -0 "\$0" "$prefix/bin/python" "\$@"
END
    chmod +x "$home/python"
fi

use_cross_rust
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
CARGO_PROFILE_RELEASE_LTO=off build_wheel "$home" --target aarch64-unknown-linux-gnu

install_wheel "$home" "$prefix/lib/python3.12/site-packages" \
    --platform={manylinux2014,manylinux_2_28,manylinux_2_34}_aarch64
