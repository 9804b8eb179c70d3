//! Fits the prover's move order to the cost of proofs that are made with the present order.
//!
//!     cargo run --release --example order -- GAMES STEPS SEED src/exact/prover/short.bin
//!
//! A file named `narrow.bin` gets the two networks for narrow boards.

mod fit;
mod samples;

use fastrand::Rng;
use tictactoe_rs::exact::prover::network::network_index;

pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [games, steps, seed, path] = &arguments[..] else {
        return Err("give the games, the steps, a seed and the file to write".into());
    };
    let mut rng = Rng::with_seed(seed.parse()?);
    let is_narrow = path.ends_with("narrow.bin");
    let samples = samples::gather(games.parse()?, is_narrow, &mut rng);
    let mut numbers = Vec::new();
    for index in 0..if is_narrow { 2 } else { 4 } {
        let is_own = |sample: &&samples::Sample| {
            network_index(sample.task.mover, sample.task.moves) == index
        };
        let own: Vec<_> = samples.iter().filter(is_own).collect();
        if own.is_empty() {
            return Err("too few games to fit every network".into());
        }
        let mut network = fit::random(&mut rng);
        let loss = fit::fit(&mut network, &own, steps.parse()?, &mut rng);
        println!("network {index}: {} samples, loss {loss:.3}", own.len());
        numbers.extend(network.into_iter().flatten().flat_map(f32::to_le_bytes));
    }
    Ok(std::fs::write(path, numbers)?)
}
