//! HIGH's codec for edits: an adaptive model of which cells changed. `guesses` has that of their tiles.

use super::coder::{Coder, Decoder, Encoder, Numbers, Odds};
use super::guesses::Guesses;
use super::layer::{Decoded, LayerCells, SQUARE_DELTA_BYTES};
use super::near::Near;
use super::positions::{Position, Walk};
use crate::base::Mask;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, reserve, with_capacity};
use crate::format::bytes::Input;
use crate::grid::{Cells, Rect, SIDE, SQUARE_CELLS, Shape, SquareDelta, StoredSquare};

/// A decision takes 1/6000 of a byte or more, and a changed square takes five decisions or more.
const MAX_SQUARES_PER_BYTE: usize = 2048;

pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells]) -> Result {
    let mut model = Model::new();
    let mut guesses = Guesses::new();
    let mut coder = Encoder::new(out);
    for layer in layers {
        let changed_squares = &layer.cells.0;
        let area = layer.shape.area();
        let mut walk = Walk::new(layer.shape);
        let mut above = 0;
        coder.number(&mut model.counts, changed_squares.len() as u32);
        for (index, changed) in changed_squares.iter().enumerate() {
            coder.reserve(2 * SQUARE_DELTA_BYTES)?;
            model.step(&mut coder, walk.step_to(changed.x, changed.y));
            let position = Position::new(area, changed.x, changed.y);
            let near = Near::find(&changed_squares[..index], &mut above, position);
            model.mask(&mut coder, area, position, near, changed.mask);
            guesses.tiles(&mut coder, near, changed.mask, &mut { *changed.tiles.expand(&mut None) });
        }
    }
    coder.finish();
    Ok(())
}

pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    let mut model = Model::new();
    let mut guesses = Guesses::new();
    let mut coder = Decoder::new(input.0);
    let mut decoded = with_capacity(layers.len())?;
    let length = input.0.len();
    for (shape, _) in layers {
        let mut changed_squares = Vec::new();
        let start = coder.used();
        let mut walk = Walk::new(*shape);
        let mut above = 0;
        let count = coder.number(&mut model.counts, 0) as usize;
        ensure!(
            count / MAX_SQUARES_PER_BYTE <= length,
            Damaged,
            "{count} patches are claimed in {length} bytes"
        );
        budget.spend(count as u64, SQUARE_DELTA_BYTES)?;
        reserve(&mut changed_squares, count)?;
        for _ in 0..count {
            let position @ Position { x, y, .. } = walk.take_step(model.step(&mut coder, [0, 0]))?;
            let near = Near::find(&changed_squares, &mut above, position);
            let mask = model.mask(&mut coder, shape.area(), position, near, Mask::NONE);
            let mut tiles = [0; SQUARE_CELLS];
            guesses.tiles(&mut coder, near, mask, &mut tiles);
            ensure!(coder.used() <= length, Damaged, "the cells are cut short");
            ensure!(!mask.is_empty(), Damaged, "the patch of square ({x}, {y}) is empty");
            changed_squares.push(SquareDelta { x, y, mask, tiles: StoredSquare::of_masked(&tiles, mask) });
        }
        decoded.push(Decoded { cells: Cells(changed_squares), bytes: coder.used() - start });
    }
    input.take(coder.used())?;
    Ok(decoded)
}

struct Model {
    counts: Numbers,
    downs: Numbers,
    acrosses: [Numbers; 2],
    rows: [Odds; 32],
    cells: [Odds; 512],
}

impl Model {
    fn new() -> Self {
        Self {
            counts: Numbers::NEW,
            downs: Numbers::NEW,
            acrosses: [Numbers::NEW; 2],
            rows: [Odds::EVEN; _],
            cells: [Odds::EVEN; _],
        }
    }

    #[inline(always)]
    fn step(&mut self, coder: &mut impl Coder, [down, across]: [u32; 2]) -> [u32; 2] {
        let down = coder.number(&mut self.downs, down);
        [down, coder.number(&mut self.acrosses[usize::from(down == 0)], across)]
    }

    #[inline(always)]
    fn mask(
        &mut self,
        coder: &mut impl Coder,
        area: Rect,
        position: Position,
        near: Near,
        mask: Mask,
    ) -> Mask {
        let rows_of =
            |changed: Option<&SquareDelta>| changed.map_or([0; SIDE], |changed| changed.mask.rows());
        let left = rows_of(near.left);
        let above = rows_of(near.above);
        let mut rows = mask.rows();
        let mut north = usize::from(above[SIDE - 1]);
        let mut far_north = usize::from(above[SIDE - 2]);
        let square = Rect::of_square(position.x, position.y);
        let sides = usize::from(square.left == area.left)
            | usize::from(square.right >= area.right) << (position.width - 1);
        for y in 0..position.height {
            let is_rim = [area.top, area.bottom - 1].contains(&(square.top + y as i64));
            let given = rows[y];
            let mut row = 0;
            // The two cells to the west, the nearer one in the higher bit.
            let mut west = usize::from(left[y] >> (SIDE - 2));
            let context = usize::from(north != 0)
                | usize::from(far_north != 0) << 1
                | usize::from(north & north >> 1 != 0) << 2
                | (west >> 1) << 3
                | usize::from(is_rim) << 4;
            if coder.flag(&mut self.rows[context], given != 0) {
                let rim = if is_rim { usize::MAX } else { sides };
                for x in 0..position.width {
                    let context = west
                        | (north << 1 >> x & 7) << 2
                        | (far_north >> x & 1) << 5
                        | (rim >> x & 1) << 6
                        | usize::from(row == 0) << 7
                        | usize::from(north >> x == 0) << 8;
                    let changed = usize::from(coder.flag(&mut self.cells[context], given >> x & 1 != 0));
                    row |= changed << x;
                    west = west >> 1 | changed << 1;
                }
            }
            rows[y] = row as u16;
            far_north = north;
            north = row;
        }
        Mask::from_rows(rows)
    }
}
