//! How much memory the machine can spare.
//!
//! The sysinfo crate would miss a limit on a nested control group, as systemd and Slurm set them.

use std::fs::read_to_string;

/// Three quarters of the memory that is free for this process, where Linux tells that.
///
/// Linux grants more than it has, and ends a process that uses it. Elsewhere a table stops growing
/// when it is refused.
pub fn spare_bytes() -> usize {
    let number = |path: &str| read_to_string(path).ok()?.trim().parse::<u64>().ok();
    let available = read_to_string("/proc/meminfo").ok().and_then(|text| {
        let line = text.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
        Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
    });
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let limits = std::path::Path::new(group)
        .ancestors()
        .map(|group| format!("/sys/fs/cgroup{}/memory.max", group.display()))
        .chain(["/sys/fs/cgroup/memory/memory.limit_in_bytes".into()]);
    let least = limits.filter_map(|path| number(&path)).chain(available).min();
    least.and_then(|bytes| usize::try_from(bytes / 4 * 3).ok()).unwrap_or(usize::MAX)
}
