//! Reading a proof's bytes. Every number is checked against its range as it is read.

use super::claims::{Hold, Link, Node, View};
use super::grid::Grid;
use super::{Refusal, Statement, ensure};

pub const MAGIC: &[u8] = b"tictactoe proof\n";
pub const VERSION: u8 = 1;
pub const CHECKSUM_BYTES: usize = 4;

pub struct Reader<'a> {
    pub rest: &'a [u8],
}

impl<'a> Reader<'a> {
    /// A reader of what lies between the version and the checksum.
    pub fn open(file: &'a [u8]) -> Result<Self, Refusal> {
        ensure(file.starts_with(MAGIC), "it does not start as a proof file does")?;
        let mut reader = Self { rest: &file[MAGIC.len()..] };
        let version = reader.bytes(1)?[0];
        let unknown = format!("it has format {version}, and this release reads only {VERSION}");
        ensure(version == VERSION, &unknown)?;
        let body = reader.bytes(reader.rest.len().saturating_sub(CHECKSUM_BYTES))?;
        let checksum = crc32fast::hash(&file[..file.len() - reader.rest.len()]).to_le_bytes();
        ensure(reader.rest == checksum, "it is damaged or cut short: the checksum is wrong")?;
        Ok(Self { rest: body })
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], Refusal> {
        self.rest.split_off(..count).ok_or_else(|| Refusal::Invalid("it ends too soon".into()))
    }

    /// A number less than `end`, in seven bits a byte.
    pub fn number(&mut self, end: usize, fault: &str) -> Result<usize, Refusal> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.bytes(1)?[0];
            number |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return ensure(number < end as u64, fault).map(|()| number as usize);
            }
        }
        Err(Refusal::Invalid("a number is longer than five bytes".into()))
    }

    pub fn statement(&mut self) -> Result<Statement, Refusal> {
        let head = self.bytes(5)?;
        let (size @ [width, height, k], turn, value) =
            ([head[0], head[1], head[2]], head[3], head[4] as i8);
        let sides_fit = (3..=26).contains(&width) && (3..=26).contains(&height);
        ensure(sides_fit && (3..=width.max(height)).contains(&k), "its size is not a board's")?;
        ensure(b"XO".contains(&turn), "the side to move is not X or O")?;
        ensure((-2..=2).contains(&value), "the value is not from -2 to 2")?;
        let cells = self.bytes(usize::from(width) * usize::from(height))?.to_vec();
        ensure(cells.iter().all(|mark| b"XO.".contains(mark)), "a cell is not X, O or a dot")?;
        Ok(Statement { size, cells, turn, value })
    }

    fn cell(&mut self, grid: &Grid) -> Result<usize, Refusal> {
        let bytes = self.bytes(if grid.cells <= 256 { 1 } else { 2 })?;
        let cell = bytes.iter().rev().fold(0, |cell, &byte| cell << 8 | usize::from(byte));
        ensure(cell < grid.cells, "a cell is off the board").map(|()| cell)
    }

    fn line(&mut self, grid: &Grid) -> Result<usize, Refusal> {
        self.number(grid.lines.len(), "a line is off the board")
    }

    /// A count of `most` at most, and then so many items.
    fn list<T>(
        &mut self,
        most: usize,
        mut item: impl FnMut(&mut Self) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        let count = self.number(most + 1, "a list is longer than the board allows")?;
        (0..count).map(|_| item(self)).collect()
    }

    /// A view of one of the first `count` nodes. It counts back from the last, so no cycle can form.
    pub fn view(&mut self, grid: &Grid, count: usize) -> Result<View, Refusal> {
        let number = self.number(usize::MAX, "a link leads to no earlier node")?;
        let (back, symmetry) = (number / 8, number % 8);
        ensure((1..=count).contains(&back), "a link leads to no earlier node")?;
        ensure(symmetry < grid.images.len(), "only a square board can be transposed")?;
        Ok(View { node: count - back, symmetry })
    }

    /// The node that has `count` before it.
    pub fn node(&mut self, grid: &Grid, count: usize) -> Result<Node, Refusal> {
        let cells = |reader: &mut Self| reader.list(grid.cells, |reader| reader.cell(grid));
        let link = |reader: &mut Self| {
            Ok::<_, Refusal>(Link { cell: reader.cell(grid)?, to: reader.view(grid, count)? })
        };
        Ok(match self.number(grid.cells + 3, "it has more answers than there are cells")? {
            0 => Node::Line(self.line(grid)?),
            1 => Node::Hold(Hold {
                pairs: self.list(grid.cells, |r| Ok([r.cell(grid)?, r.cell(grid)?]))?,
                sets: self.list(grid.lines.len(), |r| r.list(26, |r| r.cell(grid)))?,
            }),
            kind => Node::Replies {
                otherwise: link(self)?,
                listed: (2..kind)
                    .map(|_| Ok((cells(self)?, link(self)?)))
                    .collect::<Result<_, _>>()?,
            },
        })
    }
}
