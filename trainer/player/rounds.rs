//! Makes the network's weights from nothing, by rounds of self-play and fitting: `make weights`.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use tictactoe_rs::Rule;
use tictactoe_rs::play::Network;
use tictactoe_rs::play::weights::Weights;

use crate::files::{read_or_make, write_whole};
use crate::games::Game;
use crate::{Fallible, fit, must_win, self_play};

pub struct Round {
    /// In thousands.
    games: usize,
    /// A move is searched deeper until it has had so many.
    nodes: u64,
    /// The fit uses the games of this many rounds, the latest ones.
    window: usize,
    pub epochs: usize,
    pub rate: f32,
    /// How much of a position's target comes from the positions after it, and not from its own search.
    pub hindsight: f32,
}

/// Many shallow games teach more than a few deep ones that take as long.
const FREESTYLE: [Round; 13] = [
    Round { games: 3, nodes: 10, window: 1, epochs: 6, rate: 0.02, hindsight: 0.7 },
    Round { games: 6, nodes: 15, window: 1, epochs: 3, rate: 0.02, hindsight: 0.7 },
    Round { games: 10, nodes: 20, window: 1, epochs: 3, rate: 0.02, hindsight: 0.7 },
    Round { games: 16, nodes: 20, window: 2, epochs: 2, rate: 0.015, hindsight: 0.7 },
    Round { games: 24, nodes: 30, window: 2, epochs: 2, rate: 0.015, hindsight: 0.7 },
    Round { games: 30, nodes: 40, window: 2, epochs: 2, rate: 0.012, hindsight: 0.7 },
    Round { games: 40, nodes: 50, window: 2, epochs: 2, rate: 0.01, hindsight: 0.7 },
    Round { games: 40, nodes: 70, window: 3, epochs: 2, rate: 0.008, hindsight: 0.7 },
    Round { games: 40, nodes: 100, window: 3, epochs: 2, rate: 0.006, hindsight: 0.7 },
    Round { games: 40, nodes: 140, window: 3, epochs: 2, rate: 0.005, hindsight: 0.7 },
    Round { games: 30, nodes: 200, window: 4, epochs: 2, rate: 0.004, hindsight: 0.7 },
    Round { games: 30, nodes: 260, window: 4, epochs: 2, rate: 0.003, hindsight: 0.7 },
    Round { games: 25, nodes: 350, window: 5, epochs: 3, rate: 0.003, hindsight: 0.7 },
];
/// The other rules start from freestyle's weights.
const OTHER_RULES: [Round; 3] = [
    Round { games: 8, nodes: 40, window: 1, epochs: 2, rate: 0.002, hindsight: 0.7 },
    Round { games: 16, nodes: 60, window: 2, epochs: 2, rate: 0.0015, hindsight: 0.7 },
    Round { games: 12, nodes: 120, window: 2, epochs: 2, rate: 0.001, hindsight: 0.7 },
];
/// So does the network for wins on 11x11. Its estimates start out wrong, so at first only results count.
const MUST_WIN: [Round; 8] = [
    Round { games: 4, nodes: 30, window: 1, epochs: 3, rate: 0.004, hindsight: 1.0 },
    Round { games: 8, nodes: 40, window: 1, epochs: 2, rate: 0.004, hindsight: 0.95 },
    Round { games: 12, nodes: 50, window: 1, epochs: 2, rate: 0.004, hindsight: 0.85 },
    Round { games: 16, nodes: 70, window: 2, epochs: 2, rate: 0.004, hindsight: 0.8 },
    Round { games: 20, nodes: 100, window: 2, epochs: 2, rate: 0.004, hindsight: 0.8 },
    Round { games: 20, nodes: 140, window: 3, epochs: 2, rate: 0.003, hindsight: 0.8 },
    Round { games: 20, nodes: 200, window: 3, epochs: 2, rate: 0.003, hindsight: 0.8 },
    Round { games: 20, nodes: 300, window: 4, epochs: 2, rate: 0.003, hindsight: 0.8 },
];
const GAMES_A_FILE: usize = 500;

/// Writes a file for each rule in `target`, and one for 11x11.
pub fn train(folder: &Path, target: &Path) -> Fallible<()> {
    let freestyle = by_rounds(folder, Rule::Freestyle, None, &FREESTYLE)?;
    write_whole(&target.join("freestyle.bin"), &freestyle.clone().into_bytes())?;
    for rule in [Rule::Renju, Rule::Standard, Rule::Caro] {
        let weights =
            by_rounds(folder, rule, Some(freestyle.clone().with_rule(rule)), &OTHER_RULES)?;
        write_whole(&target.join(format!("{}.bin", rule.name())), &weights.into_bytes())?;
    }
    train_for_11x11(folder, target)
}

/// Writes the file for 11x11 alone, going on from freestyle's in `target`.
pub fn train_for_11x11(folder: &Path, target: &Path) -> Fallible<()> {
    let (folder, rule) = (folder.join("11x11"), Rule::Freestyle);
    fs::create_dir_all(&folder)?;
    let start =
        Weights { x_must_win: true, ..read(&target.join("freestyle.bin"), rule)?.with_rule(rule) };
    let weights = by_rounds(&folder, rule, Some(start), &MUST_WIN)?;
    write_whole(&target.join("11x11.bin"), &weights.into_bytes())
}

fn read(path: &Path, rule: Rule) -> Fallible<Weights> {
    let weights = Weights::from_bytes(&fs::read(path)?, rule);
    Ok(weights.ok_or(format!("{} holds weights of another layout", path.display()))?)
}

fn by_rounds(
    folder: &Path,
    rule: Rule,
    start: Option<Weights>,
    rounds: &[Round],
) -> Fallible<Weights> {
    let mut network = start.as_ref().map_or_else(Network::unfitted, Network::fitted);
    let mut weights = start.unwrap_or_else(|| fit::random_weights(&mut Rng::with_seed(0)));
    let x_must_win = weights.x_must_win;
    let mut played: Vec<Vec<Game>> = Vec::new();
    for (number, round) in rounds.iter().enumerate() {
        eprintln!("{}: round {} of {}", rule.name(), number + 1, rounds.len());
        let name = format!("{}-{}", rule.name(), number + 1);
        played.push(play(folder, &name, round, |rng| match x_must_win {
            true => must_win::play(&network, round.nodes, rng),
            false => self_play::play(&network, rule, round.nodes, rng),
        })?);
        let path = folder.join(format!("{name}.bin"));
        if !path.exists() {
            let games = played.iter().rev().take(round.window).flatten().collect();
            fit::fit(&mut weights, games, round, &mut Rng::with_seed(number as u64));
            write_whole(&path, &weights.into_bytes())?;
        }
        weights = Weights { x_must_win, ..read(&path, rule)? };
        network = Network::fitted(&weights);
    }
    Ok(weights)
}

fn play(
    folder: &Path,
    name: &str,
    round: &Round,
    game: impl Fn(&mut Rng) -> Game + Sync,
) -> Fallible<Vec<Game>> {
    let parts = 0..1000 * round.games / GAMES_A_FILE;
    let paths: Vec<_> = parts.map(|part| folder.join(format!("{name}-{part}.games"))).collect();
    let files = read_or_make(&paths, |_, rng| {
        let games = (0..GAMES_A_FILE).map(|_| game(rng));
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
