//! The cells, lines and symmetries of a board, and how a position stands on each cell and line.
//!
//! A *standing* has a byte for each cell, then one for each line. More is better for the prover.

/// A cell of the opponent's.
pub const OTHER: u8 = 0;
pub const FREE: u8 = 1;
/// A cell of the prover's.
pub const OWN: u8 = 2;
/// A line with a mark of the prover's. Any other line stands at the marks that the opponent lacks.
pub const BLOCKED: u8 = u8::MAX;

pub struct Grid {
    pub cells: usize,
    /// The cells of each line, in rising order.
    pub lines: Vec<Vec<usize>>,
    /// For each cell, where its lines are in a standing.
    pub through: Vec<Vec<usize>>,
    /// For each symmetry, where it takes each place of a standing.
    pub images: Vec<Vec<usize>>,
}

impl Grid {
    pub fn new(size: [u8; 3]) -> Self {
        let [width, height, k] = size.map(isize::from);
        let cells = (width * height) as usize;
        let cell_at = |column, row| {
            ((0..width).contains(&column) && (0..height).contains(&row))
                .then(|| (row * width + column) as usize)
        };
        let (mut lines, mut through) = (Vec::new(), vec![Vec::new(); cells]);
        for (across, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            for start in 0..width * height {
                let step = |n| cell_at(start % width + n * across, start / width + n * down);
                if let Some(line) = (0..k).map(step).collect::<Option<Vec<_>>>() {
                    line.iter().for_each(|&cell| through[cell].push(cells + lines.len()));
                    lines.push(line);
                }
            }
        }
        let images_by = |symmetry: u8| {
            let image = |cell: usize| {
                let (column, row) = (cell as isize % width, cell as isize / width);
                let (column, row) = if symmetry & 4 != 0 { (row, column) } else { (column, row) };
                let column = if symmetry & 1 != 0 { width - 1 - column } else { column };
                let row = if symmetry & 2 != 0 { height - 1 - row } else { row };
                (row * width + column) as usize
            };
            let line_image = |line: &Vec<usize>| {
                let [first, last] = [line[0], line[line.len() - 1]].map(image);
                let shared = through[first].iter().find(|line| through[last].contains(line));
                *shared.expect("a symmetry takes the ends of a line to the ends of another")
            };
            (0..cells).map(image).chain(lines.iter().map(line_image)).collect()
        };
        let images = (0..if width == height { 8 } else { 4 }).map(images_by).collect();
        Self { cells, lines, through, images }
    }

    /// The bytes of a standing.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.cells + self.lines.len()
    }

    /// The standing of the position that has these cells.
    pub fn standing(&self, cells: impl Iterator<Item = u8>) -> Vec<u8> {
        let mut standing: Vec<u8> = cells.collect();
        for line in &self.lines {
            let count = |state| line.iter().filter(|&&cell| standing[cell] == state).count();
            standing.push(if count(OWN) > 0 { BLOCKED } else { count(FREE) as u8 });
        }
        standing
    }

    /// The standing after a free cell becomes `OWN` or `OTHER`.
    pub fn marked(&self, standing: &[u8], cell: usize, mark: u8) -> Vec<u8> {
        let mut after = standing.to_vec();
        self.mark(&mut after, cell, mark);
        after
    }

    pub fn mark(&self, standing: &mut [u8], cell: usize, mark: u8) {
        standing[cell] = mark;
        for &line in &self.through[cell] {
            let is_blocked = mark == OWN || standing[line] == BLOCKED;
            standing[line] = if is_blocked { BLOCKED } else { standing[line] - 1 };
        }
    }
}

/// Whether `standing` is nowhere below `claim`.
pub fn meets(standing: &[u8], claim: &[u8]) -> bool {
    // With no early exit, the compiler compares many bytes at a time.
    standing.iter().zip(claim).fold(true, |meets, (has, needs)| meets & (has >= needs))
}
