//! Any bytes are refused, or are a proof whose value brute force confirms. The input is what lies
//! between the version and the checksum, so that it gets past both.

#![no_main]

use tictactoe_rs::exact::Negamax;
use tictactoe_rs::limits::Limits;
use tictactoe_rs::proof::Proof;
use tictactoe_rs::proof::check::{MAGIC, VERSION};
use tictactoe_rs::{AnyBoard, Cells};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let mut file = [MAGIC, &[VERSION], body].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let limits = &mut Limits::default();
    let Ok(proof) = Proof::check(file, 1 << 24, limits).unwrap() else { return };
    proof.choose(&proof.board.widened(), limits).unwrap();
    if let AnyBoard::Small(board) = &proof.board
        && board.legal_moves().len() <= 10
    {
        assert_eq!(proof.value, Negamax::default().score(board).value());
    }
});
