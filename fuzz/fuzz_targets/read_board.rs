//! Any text is refused in one printable line, or gives a board that reads back from its own forms.

#![no_main]

use tictactoe_rs::notation::{Settings, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match read(text, Settings::default()) {
        Ok(board) => {
            assert_eq!(read(&board.notation(), Settings::default()), Ok(board));
            assert_eq!(read(&board.to_string(), Settings::default()), Ok(board));
        }
        Err(error) => assert!(!error.0.contains(char::is_control), "{error:?}"),
    }
});
