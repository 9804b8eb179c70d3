//! Trains and measures the five-in-a-row player, by games against itself.
//!
//! Each command keeps its work in a folder, so a stopped run goes on from where it was. The games
//! come from seeds, and do not depend on the number of threads.

mod duel;
mod files;
mod fit;
mod games;
mod gradient;
mod must_win;
mod rounds;
mod samples;
mod scaling;
mod self_play;
mod spsa;

use std::path::Path;

type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const USAGE: &str = "give one of: weights FOLDER TARGET; 11x11 FOLDER TARGET; tune FOLDER PAIRS NODES; \
                     scaling FOLDER PAIRS FEWEST_NODES MOST_NODES";

fn main() -> Fallible<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [command, folder, rest @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let folder = Path::new(folder);
    std::fs::create_dir_all(folder)?;
    match (command.as_str(), rest) {
        ("weights", [target]) => rounds::train(folder, Path::new(target)),
        ("11x11", [target]) => rounds::train_for_11x11(folder, Path::new(target)),
        ("tune", [pairs, nodes]) => spsa::tune(folder, pairs.parse()?, nodes.parse()?),
        ("scaling", [pairs, fewest, most]) => {
            scaling::measure(folder, pairs.parse()?, fewest.parse()?, most.parse()?)
        }
        _ => Err(USAGE.into()),
    }
}
