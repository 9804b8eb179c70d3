//! Nodes as the bytes that `docs/reference/proof-format.md` specifies.

use crate::proof::check::{Link, MAGIC, Node, Statement, VERSION, View};

pub struct Encoder {
    pub bytes: Vec<u8>,
    cell_bytes: usize,
    /// The nodes so far, from which a link counts back.
    written: usize,
}

pub fn links(node: &Node) -> impl Iterator<Item = &Link> {
    let replies = match node {
        Node::Replies { listed, otherwise } => Some((listed, otherwise)),
        _ => None,
    };
    replies.into_iter().flat_map(|(listed, last)| listed.iter().map(|(_, link)| link).chain([last]))
}

/// `node`, with each link to the place that its node has moved to.
pub fn relinked(mut node: Node, places: &[usize]) -> Node {
    if let Node::Replies { listed, otherwise } = &mut node {
        for link in listed.iter_mut().map(|(_, link)| link).chain([otherwise]) {
            link.to.node = places[link.to.node];
        }
    }
    node
}

/// Those of `count` nodes that the roots lead to, in order.
pub fn used(
    count: usize,
    node: impl Fn(usize) -> Node,
    roots: impl Iterator<Item = usize>,
) -> Vec<usize> {
    let mut is_used = vec![false; count];
    roots.for_each(|root| is_used[root] = true);
    for index in (0..count).rev() {
        if is_used[index] {
            links(&node(index)).for_each(|link| is_used[link.to.node] = true);
        }
    }
    (0..count).filter(|&index| is_used[index]).collect()
}

/// A file of those of `count` nodes that the roots lead to.
pub fn encode(
    statement: &Statement,
    count: usize,
    node: impl Fn(usize) -> Node,
    roots: &[View],
) -> Vec<u8> {
    let used = used(count, &node, roots.iter().map(|root| root.node));
    let Statement { size, cells, turn, value } = statement;
    let (mut encoder, mut places) = (Encoder::new(cells.len()), vec![0; count]);
    encoder.bytes = [MAGIC, &[VERSION], size, &[*turn, *value as u8], cells].concat();
    encoder.number(used.len());
    for index in used {
        places[index] = encoder.written;
        encoder.node(&relinked(node(index), &places));
    }
    roots.iter().for_each(|&root| encoder.view(View { node: places[root.node], ..root }));
    let mut file = encoder.bytes;
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

impl Encoder {
    pub fn new(cells: usize) -> Self {
        Self { bytes: Vec::new(), cell_bytes: if cells <= 256 { 1 } else { 2 }, written: 0 }
    }

    fn number(&mut self, mut number: usize) {
        while number >= 128 {
            self.bytes.push(number as u8 | 128);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn cell(&mut self, cell: usize) {
        self.bytes.extend(&cell.to_le_bytes()[..self.cell_bytes]);
    }

    fn cells(&mut self, cells: &[usize]) {
        self.number(cells.len());
        cells.iter().for_each(|&cell| self.cell(cell));
    }

    fn view(&mut self, view: View) {
        self.number(8 * (self.written - view.node) + view.symmetry);
    }

    fn link(&mut self, link: Link) {
        self.cell(link.cell);
        self.view(link.to);
    }

    pub fn node(&mut self, node: &Node) {
        match node {
            Node::Line(line) => [0, *line].into_iter().for_each(|number| self.number(number)),
            Node::Hold(hold) => {
                self.number(1);
                self.number(hold.pairs.len());
                hold.pairs.as_flattened().iter().for_each(|&cell| self.cell(cell));
                self.number(hold.sets.len());
                hold.sets.iter().for_each(|set| self.cells(set));
            }
            Node::Replies { listed, otherwise } => {
                self.number(2 + listed.len());
                self.link(*otherwise);
                for (cells, link) in listed {
                    self.cells(cells);
                    self.link(*link);
                }
            }
        }
        self.written += 1;
    }
}
