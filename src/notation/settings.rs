//! What a board needs besides its cells.

use crate::{AnyBoard, BoardError, Player, Rule, Shape, refuse};

/// What the cells alone do not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub turn: Option<Player>,
    pub k: Option<usize>,
    pub rule: Option<Rule>,
}

impl Settings {
    pub(super) fn merged_with(self, own: Self) -> Result<Self, BoardError> {
        fn agreed<T: Copy + PartialEq + ToString>(
            name: &str,
            given: Option<T>,
            own: Option<T>,
        ) -> Result<Option<T>, BoardError> {
            if let Some((given, own)) = given.zip(own).filter(|(given, own)| given != own) {
                refuse!(
                    Conflict: "{name}={} conflicts with the board's own {name}={}",
                    given.to_string(),
                    own.to_string()
                );
            }
            Ok(given.or(own))
        }
        Ok(Self {
            turn: agreed("turn", self.turn, own.turn)?,
            k: agreed("k", self.k, own.k)?,
            rule: agreed("rule", self.rule, own.rule)?,
        })
    }

    pub fn shape(self, width: usize, height: usize) -> Result<Shape, BoardError> {
        Shape::new(width, height, self.k)?.with_rule(self.rule.unwrap_or_default())
    }

    /// Refuses settings that contradict `board`.
    pub fn confirm(self, board: &AnyBoard) -> Result<(), BoardError> {
        self.merged_with(Self {
            turn: Some(board.turn()),
            k: Some(board.shape().k()),
            rule: Some(board.shape().rule()),
        })
        .map(drop)
    }
}
