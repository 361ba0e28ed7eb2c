//! The layers of a patch that have only a few changed cells.

use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::delta::patch::FewCells;
use crate::format::bytes::{Input, Put};
use crate::grid::{Square, SquareDelta};

const TAG_BYTES: usize = 3;
/// Each cell may lie in a square of its own, which applying it copies.
const CELL_BYTES: usize = size_of::<SquareDelta>() + size_of::<Square>();

pub fn put_few_cells(out: &mut Vec<u8>, layers: &[FewCells]) {
    out.put_count(layers.len());
    for FewCells { floor, z, cells } in layers {
        out.put(&floor.to_le_bytes()[..TAG_BYTES]);
        out.put_signed(*z);
        out.put_varint(cells.count());
        let mut before = (0i32, 0i32);
        for (x, y, tile) in cells.iter() {
            out.put_signed(x.wrapping_sub(before.0));
            out.put_signed(y.wrapping_sub(before.1));
            out.put_varint(tile);
            before = (x, y);
        }
    }
}

pub fn take_few_cells(input: &mut Input, budget: &mut Budget) -> Result<Vec<FewCells>> {
    input.list(budget, |input, budget| {
        let [low, middle, high] = input.array::<TAG_BYTES>()?;
        let z = input.signed()?;
        let (mut x, mut y) = (0i32, 0i32);
        let cells = input.list(budget, |input, budget| {
            budget.spend_bytes(CELL_BYTES)?;
            x = x.wrapping_add(input.signed()?);
            y = y.wrapping_add(input.signed()?);
            Ok((x, y, input.varint()?))
        })?;
        ensure!(!cells.is_empty(), Damaged, "a layer has no cells");
        Ok(FewCells {
            floor: u32::from_le_bytes([low, middle, high, 0]),
            z,
            cells: cells.into_iter().collect(),
        })
    })
}
