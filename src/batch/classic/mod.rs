//! The forms for 3x3, where a table holds every answer.

pub mod envs;
pub mod lookup;
pub mod self_play;
