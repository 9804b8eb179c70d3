#!/usr/bin/env bash
# Makes target/platforms/windows/python: Python for Windows under Wine, with this checkout installed.
source "$(dirname "$0")/common.sh"
need wine "wine and wine64"
need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
home=$work/windows
prefix=$home/prefix
target=x86_64-pc-windows-gnu

if [ ! -x "$home/python" ]; then
    CONDA_OVERRIDE_WIN=10 conda_create "$prefix" --platform win-64 python=3.12
    # Wine would confuse lib, where micromamba puts pip, with Lib. Wine 8 cannot run _wmi.
    rm -r "$prefix/lib" "$prefix/DLLs/_wmi.pyd"
    x86_64-w64-mingw32-gcc -shared -o "$prefix/bcryptprimitives.dll" "$tools/bcryptprimitives.c"
    WINEPREFIX=$home/wine WINEDEBUG=-all wine winecfg -v win10
    cat > "$home/python" <<END
#!/bin/sh
# Python's own C runtime has functions that Wine's lacks.
export WINEPREFIX="$home/wine" WINEDEBUG=-all WINEDLLOVERRIDES=ucrtbase=n,b
exec wine "$prefix/python.exe" "\$@"
END
    chmod +x "$home/python"
fi

# conda-forge has no standard library for this target, so it is built from source.
use_cross_rust
export RUSTC_BOOTSTRAP=1
rustlib=$work/rust/lib/rustlib
mkdir -p "$rustlib/$target/lib"
for name in rsbegin rsend; do
    rustc --target $target --emit obj -o "$rustlib/$target/lib/$name.o" \
        "$rustlib/src/rust/library/rtstartup/$name.rs"
done
CARGO_PROFILE_RELEASE_LTO=off build_wheel "$home" --target $target -Zbuild-std

# pip picks dependencies for the system that it runs on, so those for Windows alone are named.
install_wheel "$home" "$prefix/Lib/site-packages" --platform win_amd64 colorama tzdata
