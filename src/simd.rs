//! Vector instructions beyond the baseline, chosen when the program runs.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

/// The best vector instructions that this CPU has.
#[inline(always)]
pub fn best_level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);
    *LEVEL
}

/// Runs `work` as compiled for the best instructions that this CPU has, such as AVX2. That reaches
/// only as far as `work` is inlined, and never changes a result.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(best_level(), _simd => work())
}
