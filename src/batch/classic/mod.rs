//! The forms for 3x3, where a table holds every answer.

pub mod arena;
pub mod batch;
pub mod self_play;
