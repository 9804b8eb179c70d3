//! Work that is kept in files, so that a stopped run loses little.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;

use crate::Fallible;

pub fn write_whole(path: &Path, bytes: &[u8]) -> Fallible<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, bytes)?;
    Ok(fs::rename(draft, path)?)
}

/// The bytes of each file. Those that are missing are made first, on every core, each with its
/// place in the list and a generator that is seeded by its name.
pub fn read_or_make(
    paths: &[PathBuf],
    make: impl Fn(usize, &mut Rng) -> Vec<u8> + Sync,
) -> Fallible<Vec<Vec<u8>>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let places = places.take_while(|&place| place < paths.len());
        places.filter(|&place| !paths[place].exists()).try_for_each(|place| {
            let name = paths[place].file_name().unwrap_or_default().as_encoded_bytes();
            let seed = Rng::with_seed(crc32fast::hash(name).into()).u64(..);
            write_whole(&paths[place], &make(place, &mut Rng::with_seed(seed)))
        })
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..std::thread::available_parallelism()?.get()).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a game does not panic"))
    })?;
    paths.iter().map(|path| Ok(fs::read(path)?)).collect()
}
