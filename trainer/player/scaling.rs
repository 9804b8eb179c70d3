//! What each doubling of the nodes is worth: `make scaling`.

use std::path::Path;

use tictactoe_rs::play::Tuning;

use crate::Fallible;
use crate::duel::{self, Setting, Work};
use crate::files::read_or_make;

fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

/// Prints a table. Each row is a match against half as many nodes.
pub fn measure(folder: &Path, pairs: usize, fewest: u64, most: u64) -> Fallible<()> {
    println!(
        "| Nodes | Games | Elo over half as many | Depth | Branching | Threat search's time |"
    );
    println!("|---|---|---|---|---|---|");
    let mut last_depth: Option<f64> = None;
    let doubled = std::iter::successors(Some(2 * fewest.max(1)), |nodes| nodes.checked_mul(2));
    for nodes in doubled.take_while(|&nodes| nodes <= most) {
        let paths: Vec<_> =
            (0..pairs).map(|pair| folder.join(format!("{nodes}-{pair}.txt"))).collect();
        let files = read_or_make(&paths, |_, rng| {
            let settings = [nodes, nodes / 2].map(|nodes| Setting { tuning: Tuning::TUNED, nodes });
            let (share, Work { searches, depth, seconds, threat_seconds }) =
                duel::pair(settings, rng);
            format!("{share} {} {searches} {depth} {seconds} {threat_seconds}", share * share)
                .into_bytes()
        })?;
        let mut means = [0.0; 6];
        for file in files {
            for (mean, word) in means.iter_mut().zip(String::from_utf8(file)?.split(' ')) {
                *mean += word.parse::<f64>()? / pairs as f64;
            }
        }
        let [share, square, searches, depth, seconds, threat_seconds] = means;
        let margin = 1.96 * ((square - share * share) / pairs as f64).sqrt();
        let [low, middle, high] =
            [-margin, 0.0, margin].map(|by| elo((share + by).clamp(0.0, 1.0)));
        let depth = depth / searches;
        let branching = last_depth.replace(depth).map(|last| 2_f64.powf(1.0 / (depth - last)));
        println!(
            "| {nodes} | {} | {middle:+.0} ({low:+.0} to {high:+.0}) | {depth:.1} | {} | {:.0}% |",
            2 * pairs,
            branching.map_or(String::new(), |factor| format!("{factor:.2}")),
            100.0 * threat_seconds / seconds
        );
    }
    Ok(())
}
