//! The module `tictactoe_rs._native`. Names that start with `_` serve the Python layer alone.
//!
//! The public names' docstrings are in `_native.pyi`, and `build.rs` brings them here.

include!(concat!(env!("OUT_DIR"), "/docstrings.rs"));

mod advice;
mod arrays;
mod board;
mod convert;
mod errors;
mod functions;
mod games;
mod internal;
mod moves;
mod once;
mod parts;
mod pictures;
mod proof;
mod question;
mod read;
mod results;
mod run;
mod searcher;
mod self_play;
mod solver;
mod study;
mod tactics;
mod timed;

// Tables are built under the GIL, so that a fork never copies half of one.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::advice::{
        _GoodMoves, _even_moves, _good_moves, _move_values, _review, _swap2_choice, _turning_point,
    };
    #[pymodule_export]
    use super::arrays::{_batch, _from_planes, _search_rows, _to_planes, _to_rows};
    #[pymodule_export]
    use super::board::PyBoard;
    #[pymodule_export]
    use super::errors::{
        ArgumentError, BoardError, GameOverError, IllegalMoveError, ProofError, SearchTimeout,
    };
    #[pymodule_export]
    use super::functions::{
        analyze, best_line, best_move, best_moves, grade, positions, solve, winner,
    };
    #[pymodule_export]
    use super::games::{_action_masks, _game_boards, _observe, _step, _step_live, _tabulate};
    #[pymodule_export]
    use super::internal::{_lines, _searched_analysis, _searched_best_move, _survey};
    #[pymodule_export]
    use super::moves::{_move_form, _read_move, _split_moves};
    #[pymodule_export]
    use super::parts::_Parts;
    #[pymodule_export]
    use super::proof::_Proof;
    #[pymodule_export]
    use super::question::_Question;
    #[pymodule_export]
    use super::results::{MoveScore, SearchResult};
    #[pymodule_export]
    use super::searcher::{_Search, _Searcher, _Stream};
    #[pymodule_export]
    use super::self_play::PySelfPlay;
    #[pymodule_export]
    use super::solver::_Solver;
    #[pymodule_export]
    use super::study::{_missed_wins, _puzzles, _refutation, forced_win};
    #[pymodule_export]
    use super::tactics::{_Effect, _blocks, _foul, _is_classic, _urgent_moves, _wins};
    #[pymodule_export]
    use super::timed::{_check_time_limit, _checked_count, _level_move, rank, search};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_THREADS: usize = crate::limits::MOST_THREADS;
    #[pymodule_export]
    const OFF_BOARD: isize = super::moves::OFF_BOARD;
    /// That of the timed player, above those that are weakened.
    #[pymodule_export]
    const TOP_LEVEL: usize = crate::play::LEVELS.len() + 1;

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        use pyo3::types::{PyModuleMethods, PyTuple};
        module.add("RULES", PyTuple::new(module.py(), crate::Rule::ALL.map(crate::Rule::name))?)?;
        super::errors::declare_fields(module.py())
    }
}
