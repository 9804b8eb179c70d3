//! Tunes the search's constants by SPSA: `make tune`.
//!
//! Each pair of games moves every constant a step up for one side and a step down for the other,
//! by chance. All the constants then move a little towards the side that won.

use std::path::Path;

use fastrand::Rng;
use tictactoe_rs::play::Tuning;

use crate::Fallible;
use crate::duel::{self, Setting};
use crate::files::read_or_make;

/// The pairs that are played, on every core, before the constants move.
const PAIRS_A_ROUND: usize = 16;
/// The share of its step by which a constant moves when one side wins both games.
const FIRST_RATE: f64 = 0.04;
/// That share has halved after so many pairs. If it stayed, chance would keep the constants astray.
const HALVED_AFTER: f64 = 800.0;

pub fn tune(folder: &Path, pairs: usize, nodes: u64) -> Fallible<()> {
    let mut start = Tuning::TUNED;
    let constants: Vec<_> = start
        .constants()
        .into_iter()
        .map(|(name, step, value)| (name, f64::from(step), *value))
        .collect();
    let mut values: Vec<f64> = constants.iter().map(|&(.., value)| value.into()).collect();
    // The last values are mostly chance after a short run, and their mean is less so.
    let mut means = vec![0.0; values.len()];
    // Games that were played from other constants say nothing of these.
    let name = format!("{:08x}-{nodes}", crc32fast::hash(format!("{constants:?}").as_bytes()));
    for first in (0..pairs).step_by(PAIRS_A_ROUND) {
        let numbers = first..pairs.min(first + PAIRS_A_ROUND);
        let steps = |place: usize| {
            let mut rng = Rng::with_seed(Rng::with_seed((first + place) as u64).u64(..));
            constants.iter().map(move |&(_, step, _)| if rng.bool() { step } else { -step })
        };
        let paths: Vec<_> =
            numbers.map(|number| folder.join(format!("{name}-{number}.txt"))).collect();
        let results = read_or_make(&paths, |place, rng| {
            // Rounded by chance, so that a value between two whole numbers counts as it is.
            let chance = rng.f64();
            let settings = [1.0, -1.0].map(|sign| {
                let mut tuning = Tuning::TUNED;
                let moved =
                    values.iter().zip(steps(place)).map(|(value, step)| value + sign * step);
                for ((.., constant), value) in tuning.constants().into_iter().zip(moved) {
                    *constant = (value + chance).floor() as i32;
                }
                Setting { tuning, nodes }
            });
            duel::pair(settings, rng).0.to_string().into_bytes()
        })?;
        let rate = FIRST_RATE / (1.0 + first as f64 / HALVED_AFTER);
        for (place, result) in results.into_iter().enumerate() {
            let lead = 2.0 * String::from_utf8(result)?.parse::<f64>()? - 1.0;
            for ((value, mean), step) in values.iter_mut().zip(&mut means).zip(steps(place)) {
                *value += rate * lead * step;
                *mean += *value / pairs as f64;
            }
        }
        eprint!("\r{} of {pairs} pairs", first + paths.len());
    }
    eprintln!("\nThese go in src/play/tuning.rs:");
    for ((name, _, old), value) in constants.iter().zip(means) {
        println!("{name} = {value:.0} (from {old})");
    }
    Ok(())
}
