//! The arguments of `Board.to_svg`.

use std::collections::BTreeMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use super::convert::{self, Optional};
use super::errors::wrong_type;
use crate::notation::svg::Annotations;
use crate::{AnyBoard, Cell};

pub struct PictureKeywords<'a, 'py> {
    pub highlight: Optional<'a, 'py>,
    pub moves: Optional<'a, 'py>,
    pub labels: Optional<'a, 'py>,
    pub heat: Optional<'a, 'py>,
}

pub fn annotations(
    board: &AnyBoard,
    PictureKeywords { highlight, moves, labels, heat }: PictureKeywords,
) -> PyResult<Annotations> {
    let cell = |item: &Bound<PyAny>| Ok(convert::cell(item, board.shape())??);
    let taken = |item: &Bound<PyAny>| match cell(item)? {
        cell if board.at(cell).is_some() => Ok(cell),
        cell => {
            let name = convert::as_given(item).unwrap_or_else(|| cell.to_string());
            Err(PyValueError::new_err(format!("moves has cell {name}, which is free")))
        }
    };
    Ok(Annotations {
        highlights: cells(highlight, "highlight", cell)?,
        moves: cells(moves, "moves", taken)?,
        labels: by_cell(board, labels, "labels", |label| Ok(label.str()?.to_string()))?,
        heat: by_cell(board, heat, "heat", |heat| match heat.extract()? {
            heat @ -1.0..=1.0 => Ok(heat),
            heat => Err(PyValueError::new_err(format!("heat runs from -1 to 1, not {heat}"))),
        })?,
    })
}

fn cells(
    moves: Optional,
    name: &str,
    read: impl Fn(&Bound<PyAny>) -> PyResult<Cell>,
) -> PyResult<Vec<Cell>> {
    let Some(moves) = moves else { return Ok(Vec::new()) };
    let items = moves.try_iter().ok().filter(|_| !moves.is_instance_of::<PyString>());
    items
        .ok_or_else(|| wrong_type(&format!("{name} must be a list of moves"), moves))?
        .map(|item| read(&item?))
        .collect()
}

fn by_cell<T>(
    board: &AnyBoard,
    mapping: Optional,
    name: &str,
    read: impl Fn(&Bound<PyAny>) -> PyResult<T>,
) -> PyResult<BTreeMap<Cell, T>> {
    let Some(mapping) = mapping else { return Ok(BTreeMap::new()) };
    let not_mapping = |_| wrong_type(&format!("{name} must be a dict, by move"), mapping);
    let entry = |item: Bound<PyAny>| {
        let (key, value): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
        Ok((convert::cell(&key, board.shape())??, read(&value)?))
    };
    mapping.cast::<PyMapping>().map_err(not_mapping)?.items()?.iter().map(entry).collect()
}
