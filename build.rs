//! Makes the macro `docstring!("Board.play")` from the docstrings of the type stub.
//!
//! Editors and the site read the stub, and `help()` reads the native module. So each text is written
//! once, in the stub.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const STUB: &str = "python/tictactoe_rs/_native.pyi";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_PYTHON").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed={STUB}");
    let stub = fs::read_to_string(STUB)?;
    let parts: Vec<&str> = stub.split(r#"""""#).collect();
    let (mut outer, mut path, mut rules) = ("", String::new(), String::new());
    // Code and docstrings alternate, and a docstring belongs to the last definition before it.
    for pair in parts.chunks_exact(2) {
        for line in pair[0].lines() {
            if let Some(name) = defined(line) {
                (outer, path) = (name, name.into());
            } else if let Some(name) = defined(line.trim_start()) {
                path = format!("{outer}.{name}");
            }
        }
        let indent = pair[0].rsplit('\n').next().unwrap_or_default();
        let lines: Vec<&str> =
            pair[1].trim().lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
        rules += &format!("    ({path:?}) => {{ {:?} }};\n", lines.join("\n"));
    }
    let code = format!("macro_rules! docstring {{\n{rules}}}\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("docstrings.rs"), code)?)
}

/// The name of the class or function that starts on this line.
fn defined(line: &str) -> Option<&str> {
    line.strip_prefix("class ").or(line.strip_prefix("def "))?.split(['(', ':']).next()
}
