//! How a hunt shares out its memory.

/// With less for its nodes, it would forget them faster than it proves them.
const LEAST_FOR_NODES: usize = 8 << 20;
/// Reading more of the finished parts than this would take longer than most parts do.
const MOST_BORROWED: usize = 4 << 20;
/// What a byte of a file takes as a claim and in the index, on 15x15.
const EXPANSION: usize = 54;

/// In bytes.
#[derive(Clone, Copy)]
pub struct Budget {
    pub tables: usize,
    /// With their index. Past this, it forgets those that the proof does not need as it stands.
    pub nodes: usize,
    /// It gives up if the nodes that it needs take more.
    pub most: usize,
}

impl Budget {
    /// Fewer hunts run side by side than would each have less memory than this.
    pub const LEAST_SHARE: usize = 128 << 20;

    /// A quarter of `memory` is left to the process, and to the parts that are finished.
    pub fn of(memory: usize, spare: usize) -> Self {
        Self { tables: memory / 4, nodes: (memory / 2).max(LEAST_FOR_NODES), most: spare }
    }

    /// Whether to borrow from a file of `length` bytes, when the files so far had `read`, and their
    /// nodes take `used`. The part's own nodes need the rest.
    pub fn lends(&self, length: usize, read: usize, used: usize) -> bool {
        read + length <= MOST_BORROWED && used + length * EXPANSION <= self.nodes / 3 * 2
    }
}
