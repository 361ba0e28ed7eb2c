//! A square of 16 by 16 tiles, the unit in which a layer is stored, shared and compared.

pub const SIDE: usize = 16;
pub const SQUARE_CELLS: usize = SIDE * SIDE;

/// Squares across the whole `i32` plane.
pub(super) const PLANE_SQUARES: i64 = 1 << 28;

/// Row by row. Cells beyond a dense layer's edge are 0.
pub type Square = [u32; SQUARE_CELLS];

/// Where the layer's cell at `x` and `y` is in its square.
#[inline]
pub(super) fn cell_index(x: i32, y: i32) -> usize {
    (y as usize % SIDE) * SIDE + x as usize % SIDE
}

/// The key of a square in a layer that spans all coordinates, whatever its own shape.
#[inline(always)]
pub(super) fn plane_key(x: i32, y: i32) -> u64 {
    ((i64::from(y) + PLANE_SQUARES / 2) * PLANE_SQUARES + i64::from(x) + PLANE_SQUARES / 2) as u64
}

/// Where a square's cell is in the layer.
#[inline]
pub(super) fn cell_position(square_x: i32, square_y: i32, cell: usize) -> (i32, i32) {
    (square_x * SIDE as i32 + (cell % SIDE) as i32, square_y * SIDE as i32 + (cell / SIDE) as i32)
}
