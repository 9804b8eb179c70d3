//! Any text is refused in one printable line, or gives a board that reads back from its own forms.
//! With a size given, any board that it gives has that size.

#![no_main]

use tictactoe_rs::notation::{Alphabet, Item, Reader, Settings, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read_with = |size, alphabet| {
        let outcome = Reader { size, alphabet, ..Reader::default() }.read(&Item::Text(text.into()));
        if let Err(error) = &outcome {
            assert!(!error.message.contains(char::is_control), "{error:?}");
        }
        outcome
    };
    let outcome = read_with(None, Alphabet::default());
    assert_eq!(read(text, Settings::default()).ok(), outcome.clone().ok());
    if let Ok(board) = outcome {
        assert_eq!(read(&board.notation(), Settings::default()).as_ref(), Ok(&board));
        assert_eq!(read(&board.to_string(), Settings::default()).as_ref(), Ok(&board));
    }
    if let Ok(board) = read_with(Some((4, 3)), Alphabet::new(["#", "0", "-1"]).unwrap()) {
        assert_eq!((board.shape().width(), board.shape().height()), (4, 3));
    }
    if let Ok(board) = read_with(Some((3, 3)), Alphabet::default()) {
        assert_eq!((board.shape().width(), board.shape().height()), (3, 3));
    }
});
