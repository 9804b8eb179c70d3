//! A hunt's progress as bytes, from which another can go on.
//!
//! It is only advice. Each node's claim is worked out again, so no bytes can make a proof false.

use super::plan::Plan;
use super::search::Hunt;
use crate::limits::{Limits, Stop};
use crate::play::Square;
use crate::proof::check::Reader;
use crate::proof::write::{relinked, size};

/// It must change with the layout, and with the hashes of positions.
const MAGIC: &[u8] = b"tictactoe checkpoint 1\n";

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn take_size(rest: &mut &[u8]) -> Option<f32> {
    take(rest).map(f32::from_le_bytes).filter(|&size| size >= 0.0)
}

impl Hunt {
    fn header(&self) -> Vec<u8> {
        [MAGIC, &size(self.path.position.shape()), &[self.path.attacker as u8]].concat()
    }

    /// The guesses, the plans and then the nodes, packed as in a proof.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut bytes = self.header();
        for count in [self.proven.room(), self.guesses.len(), self.plans.len()] {
            bytes.extend((count as u64).to_le_bytes());
        }
        for (hash, size) in &self.guesses {
            bytes.extend(hash.to_le_bytes());
            bytes.extend(size.to_le_bytes());
        }
        for (hash, Plan { moves, others }) in &self.plans {
            bytes.extend(hash.to_le_bytes());
            bytes.extend(others.to_le_bytes());
            bytes.extend((moves.len() as u16).to_le_bytes());
            for (square, size) in moves {
                bytes.extend(square.0.to_le_bytes());
                bytes.extend(size.to_le_bytes());
            }
        }
        bytes.extend(self.proven.store.nodes.packed());
        bytes
    }

    /// Takes in a checkpoint, as far as that can be read. Nothing may be borrowed yet.
    pub fn resume(&mut self, checkpoint: &[u8], limits: &mut Limits) -> Result<(), Stop> {
        let Some((room, rest)) = self.read_sizes(checkpoint) else { return Ok(()) };
        let (store, mut reader, mut places) = (&mut self.proven.store, Reader { rest }, Vec::new());
        while let Ok(node) = reader.node(store.grid(), places.len()) {
            limits.count_node()?;
            let Some(view) = store.add_if_valid(relinked(node, &places))? else { break };
            places.push(view.node);
        }
        self.proven.allow(room, limits)
    }

    /// Returns the room that the nodes had, and their bytes.
    fn read_sizes<'a>(&mut self, checkpoint: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let rest = &mut checkpoint.strip_prefix(&self.header()[..])?;
        let mut count = || take(rest).map(u64::from_le_bytes);
        let (room, guesses, plans) = (count()?, count()?, count()?);
        for _ in 0..guesses {
            self.guesses.insert(u64::from_le_bytes(take(rest)?), take_size(rest)?);
        }
        for _ in 0..plans {
            let (hash, others) = (u64::from_le_bytes(take(rest)?), take_size(rest)?);
            let moves = (0..u16::from_le_bytes(take(rest)?))
                .map(|_| Some((Square(u16::from_le_bytes(take(rest)?)), take_size(rest)?)));
            self.plans.insert(hash, Plan { moves: moves.collect::<Option<_>>()?, others });
        }
        Some((room.try_into().ok()?, rest))
    }
}
