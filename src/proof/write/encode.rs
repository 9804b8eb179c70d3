//! Nodes as the bytes that `docs/reference/proof-format.md` specifies.

use crate::proof::check::{Link, MAGIC, Node, Statement, VERSION, View};

struct Encoder {
    file: Vec<u8>,
    cell_bytes: usize,
    /// Where each node is in the file, which leaves out those that no root leads to.
    places: Vec<usize>,
    written: usize,
}

pub fn links(node: &Node) -> impl Iterator<Item = &Link> {
    let replies = match node {
        Node::Replies { listed, otherwise } => Some((listed, otherwise)),
        _ => None,
    };
    replies.into_iter().flat_map(|(listed, last)| listed.iter().map(|(_, link)| link).chain([last]))
}

pub fn encode(statement: &Statement, nodes: &[Node], roots: &[View]) -> Vec<u8> {
    let mut is_used = vec![false; nodes.len()];
    roots.iter().for_each(|root| is_used[root.node] = true);
    for (index, node) in nodes.iter().enumerate().rev() {
        if is_used[index] {
            links(node).for_each(|link| is_used[link.to.node] = true);
        }
    }
    let Statement { size, cells, turn, value } = statement;
    let mut encoder = Encoder {
        file: [MAGIC, &[VERSION], size, &[*turn, *value as u8], cells].concat(),
        cell_bytes: if cells.len() <= 256 { 1 } else { 2 },
        places: vec![0; nodes.len()],
        written: 0,
    };
    encoder.number(is_used.iter().filter(|&&is_used| is_used).count());
    for (index, node) in nodes.iter().enumerate().filter(|&(index, _)| is_used[index]) {
        encoder.places[index] = encoder.written;
        encoder.node(node);
        encoder.written += 1;
    }
    roots.iter().for_each(|&root| encoder.view(root));
    let mut file = encoder.file;
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

impl Encoder {
    fn number(&mut self, mut number: usize) {
        while number >= 128 {
            self.file.push(number as u8 | 128);
            number >>= 7;
        }
        self.file.push(number as u8);
    }

    fn cell(&mut self, cell: usize) {
        self.file.extend(&cell.to_le_bytes()[..self.cell_bytes]);
    }

    fn cells(&mut self, cells: &[usize]) {
        self.number(cells.len());
        cells.iter().for_each(|&cell| self.cell(cell));
    }

    fn view(&mut self, view: View) {
        self.number(8 * (self.written - self.places[view.node]) + view.symmetry);
    }

    fn link(&mut self, link: Link) {
        self.cell(link.cell);
        self.view(link.to);
    }

    fn node(&mut self, node: &Node) {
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
    }
}
