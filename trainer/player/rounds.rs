//! Makes the network's weights from nothing, by rounds of self-play and fitting: `make weights`.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use tictactoe_rs::Rule;
use tictactoe_rs::play::Network;
use tictactoe_rs::play::weights::Weights;

use crate::files::{read_or_make, write_whole};
use crate::games::Game;
use crate::{Fallible, fit, self_play};

struct Round {
    /// In thousands.
    games: usize,
    /// A move is searched deeper until it has had so many.
    nodes: u64,
    /// The fit uses the games of this many rounds, the latest ones.
    window: usize,
    epochs: usize,
    rate: f32,
}

/// Many shallow games teach more than a few deep ones that take as long.
const FREESTYLE: [Round; 13] = [
    Round { games: 3, nodes: 10, window: 1, epochs: 6, rate: 0.02 },
    Round { games: 6, nodes: 15, window: 1, epochs: 3, rate: 0.02 },
    Round { games: 10, nodes: 20, window: 1, epochs: 3, rate: 0.02 },
    Round { games: 16, nodes: 20, window: 2, epochs: 2, rate: 0.015 },
    Round { games: 24, nodes: 30, window: 2, epochs: 2, rate: 0.015 },
    Round { games: 30, nodes: 40, window: 2, epochs: 2, rate: 0.012 },
    Round { games: 40, nodes: 50, window: 2, epochs: 2, rate: 0.01 },
    Round { games: 40, nodes: 70, window: 3, epochs: 2, rate: 0.008 },
    Round { games: 40, nodes: 100, window: 3, epochs: 2, rate: 0.006 },
    Round { games: 40, nodes: 140, window: 3, epochs: 2, rate: 0.005 },
    Round { games: 30, nodes: 200, window: 4, epochs: 2, rate: 0.004 },
    Round { games: 30, nodes: 260, window: 4, epochs: 2, rate: 0.003 },
    Round { games: 25, nodes: 350, window: 5, epochs: 3, rate: 0.003 },
];
/// The other rules start from freestyle's weights.
const OTHER_RULES: [Round; 3] = [
    Round { games: 8, nodes: 40, window: 1, epochs: 2, rate: 0.002 },
    Round { games: 16, nodes: 60, window: 2, epochs: 2, rate: 0.0015 },
    Round { games: 12, nodes: 120, window: 2, epochs: 2, rate: 0.001 },
];
const GAMES_A_FILE: usize = 500;

/// Writes a file for each rule in `target`.
pub fn train(folder: &Path, target: &Path) -> Fallible<()> {
    let freestyle = by_rounds(folder, Rule::Freestyle, None, &FREESTYLE)?;
    let write = |weights: Weights| {
        write_whole(&target.join(format!("{}.bin", weights.rule.name())), &weights.into_bytes())
    };
    write(freestyle.clone())?;
    [Rule::Renju, Rule::Standard, Rule::Caro].into_iter().try_for_each(|rule| {
        write(by_rounds(folder, rule, Some(freestyle.clone().with_rule(rule)), &OTHER_RULES)?)
    })
}

fn by_rounds(
    folder: &Path,
    rule: Rule,
    start: Option<Weights>,
    rounds: &[Round],
) -> Fallible<Weights> {
    let mut network = start.as_ref().map_or_else(Network::unfitted, Network::fitted);
    let mut weights = start.unwrap_or_else(|| fit::random_weights(&mut Rng::with_seed(0)));
    let mut played: Vec<Vec<Game>> = Vec::new();
    for (number, round) in rounds.iter().enumerate() {
        eprintln!("{}: round {} of {}", rule.name(), number + 1, rounds.len());
        let name = format!("{}-{}", rule.name(), number + 1);
        played.push(play(folder, &name, rule, round, &network)?);
        let path = folder.join(format!("{name}.bin"));
        if !path.exists() {
            let games = played.iter().rev().take(round.window).flatten().collect();
            fit::fit(
                &mut weights,
                games,
                round.epochs,
                round.rate,
                &mut Rng::with_seed(number as u64),
            );
            write_whole(&path, &weights.into_bytes())?;
        }
        weights = Weights::from_bytes(&fs::read(&path)?, rule)
            .ok_or("the folder holds weights of another layout")?;
        network = Network::fitted(&weights);
    }
    Ok(weights)
}

fn play(
    folder: &Path,
    name: &str,
    rule: Rule,
    round: &Round,
    network: &Network,
) -> Fallible<Vec<Game>> {
    let parts = 0..1000 * round.games / GAMES_A_FILE;
    let paths: Vec<_> = parts.map(|part| folder.join(format!("{name}-{part}.games"))).collect();
    let files = read_or_make(&paths, |_, rng| {
        let games = (0..GAMES_A_FILE).map(|_| self_play::play(network, rule, round.nodes, rng));
        games.flat_map(|game| game.to_bytes()).collect()
    })?;
    let mut games = Vec::new();
    for (path, bytes) in paths.iter().zip(files) {
        games.extend(
            Game::read_all(&bytes).ok_or(format!("{} is damaged; delete it", path.display()))?,
        );
    }
    Ok(games)
}
