//! Makes the network's weights from nothing, by rounds of self-play and fitting: `make weights`.
//!
//! Each round's games and weights are files in the working folder, so a stopped run goes on from
//! where it was. The games come from seeds, and do not depend on the number of threads.

mod fit;
mod games;
mod gradient;
mod samples;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;
use tictactoe_rs::play::Network;
use tictactoe_rs::play::weights::Weights;

use games::Game;

struct Round {
    games: usize,
    nodes: u64,
    /// The fit uses the games of this many rounds, the latest ones.
    window: usize,
    epochs: usize,
}

const ROUNDS: [Round; 5] = [
    Round { games: 2000, nodes: 600, window: 1, epochs: 8 },
    Round { games: 3000, nodes: 800, window: 1, epochs: 8 },
    Round { games: 6000, nodes: 1000, window: 2, epochs: 6 },
    Round { games: 10000, nodes: 1500, window: 2, epochs: 6 },
    Round { games: 16000, nodes: 1500, window: 3, epochs: 6 },
];
const GAMES_A_FILE: usize = 500;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Fallible<()> {
    let [_, folder, target] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a working folder, and the file to write".into());
    };
    let folder = Path::new(folder);
    fs::create_dir_all(folder)?;
    let (mut network, mut weights) =
        (Network::unfitted(), fit::random_weights(&mut Rng::with_seed(0)));
    for (number, round) in ROUNDS.iter().enumerate() {
        eprintln!("round {} of {}", number + 1, ROUNDS.len());
        let path = folder.join(format!("weights-{number}.bin"));
        if !path.exists() {
            play_round(folder, number, &network)?;
            let rounds = number + 1 - round.window..=number;
            let games: Vec<_> =
                rounds.map(|number| read_round(folder, number)).collect::<Fallible<_>>()?;
            let games: Vec<_> = games.into_iter().flatten().collect();
            fit::fit(&mut weights, &games, round.epochs, &mut Rng::with_seed(number as u64));
            write_whole(&path, &weights.into_bytes())?;
        }
        weights = Weights::from_bytes(&fs::read(&path)?)
            .ok_or("the folder holds weights of another layout")?;
        network = Network::fitted(&weights);
    }
    write_whole(Path::new(target), &weights.into_bytes())
}

fn write_whole(path: &Path, bytes: &[u8]) -> Fallible<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, bytes)?;
    Ok(fs::rename(draft, path)?)
}

fn game_files(folder: &Path, round: usize) -> Vec<std::path::PathBuf> {
    (0..ROUNDS[round].games / GAMES_A_FILE)
        .map(|part| folder.join(format!("games-{round}-{part}.txt")))
        .collect()
}

fn play_round(folder: &Path, round: usize, network: &Network) -> Fallible<()> {
    let (files, next) = (game_files(folder, round), AtomicUsize::new(0));
    let work = || {
        let parts = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&part| part < files.len());
        parts.filter(|&part| !files[part].exists()).try_for_each(|part| {
            let mut rng = Rng::with_seed(Rng::with_seed((round << 32 | part) as u64).u64(..));
            let lines = (0..GAMES_A_FILE)
                .map(|_| Game::play(network, ROUNDS[round].nodes, &mut rng).to_line() + "\n");
            write_whole(&files[part], lines.collect::<String>().as_bytes())
        })
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..std::thread::available_parallelism()?.get()).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("self-play does not panic"))
    })
}

fn read_round(folder: &Path, round: usize) -> Fallible<Vec<Game>> {
    let mut games = Vec::new();
    for path in game_files(folder, round) {
        for line in fs::read_to_string(&path)?.lines() {
            games.push(
                Game::from_line(line)
                    .ok_or_else(|| format!("{} is damaged; delete it", path.display()))?,
            );
        }
    }
    Ok(games)
}
