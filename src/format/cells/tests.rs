use super::*;
use crate::base::Mask;
use crate::base::error::Kind;
use crate::base::limits::Limits;
use crate::grid::{Cells, SquareDelta};
use fastrand::Rng;

const LEVELS: [Level; 2] = [Level::Low, Level::High];
const PLANE: Shape = Shape::Sparse { empty: 7 };

type Layer = (Shape, bool, Cells);

fn encoded(layers: &[Layer], level: Level) -> Vec<u8> {
    let layers: Vec<_> = layers
        .iter()
        .map(|(shape, is_new, cells)| LayerCells { shape: *shape, is_new: *is_new, cells })
        .collect();
    let mut out = Vec::new();
    encode(&mut out, &layers, level, false).unwrap();
    out
}

fn decoded(bytes: &[u8], layers: &[Layer], limits: Limits) -> Result<Vec<Decoded>> {
    let shapes: Vec<_> = layers.iter().map(|(shape, is_new, _)| (*shape, *is_new)).collect();
    let mut input = Input(bytes);
    let decoded = decode(&mut input, &shapes, &mut Budget::new(limits))?;
    input.finish().map(|()| decoded)
}

fn round_trip(layers: &[Layer], level: Level) -> Vec<u8> {
    let bytes = encoded(layers, level);
    let back = decoded(&bytes, layers, Limits::default()).unwrap();
    assert_eq!(back.len(), layers.len());
    assert!(back.iter().zip(layers).all(|(back, (_, _, cells))| back.cells.iter().eq(cells.iter())));
    assert!(back.iter().map(|layer| layer.bytes).sum::<usize>() <= bytes.len());
    bytes
}

fn filled(width: u32, height: u32, is_new: bool, mut tile: impl FnMut() -> u32) -> Layer {
    let cells = (0..width * height).map(|at| ((at % width) as i32, (at / width) as i32, tile()));
    (Shape::Dense { width, height }, is_new, cells.collect())
}

/// Runs, objects and single cells, with tiles of one width or another.
fn random_layer(random: &mut Rng, is_new: bool) -> Layer {
    let (width, height) = (random.u32(1..70), random.u32(1..70));
    let (shape, origin) = match random.u8(..6) {
        0 => (PLANE, [i32::MIN, -40, i32::MAX - 70][random.usize(..3)]),
        _ => (Shape::Dense { width, height }, 0),
    };
    let (density, top) = ([2, 40, 200, 256][random.usize(..4)], [1, 255, 900, u32::MAX][random.usize(..4)]);
    let mut tile = 0u32;
    let cells = (0..width * height).filter_map(|at| {
        tile = [tile, tile, tile.wrapping_add(1) & top, random.u32(..=top)][random.usize(..4)];
        let is_kept = random.u32(..256) < density && !(is_new && tile == shape.empty_tile());
        is_kept.then_some((origin + (at % width) as i32, origin + (at / width) as i32, tile))
    });
    (shape, is_new, cells.collect())
}

fn random_layers(random: &mut Rng) -> Vec<Layer> {
    let all_new = random.bool();
    let layer = |_| {
        let is_new = all_new || random.bool();
        random_layer(&mut random.fork(), is_new)
    };
    (0..12).map(layer).collect()
}

#[test]
fn every_codec_gives_back_the_cells_and_ignores_those_outside_the_masks() {
    let (mut random, mut codecs) = (Rng::with_seed(1), [0; 3]);
    for _ in 0..60 {
        let layers = random_layers(&mut random);
        let mut littered = layers.clone();
        for changed in littered.iter_mut().flat_map(|(_, _, cells)| &mut cells.0) {
            (!changed.mask).iter().for_each(|cell| changed.tiles.to_mut()[cell] = random.u32(..));
        }
        for level in LEVELS {
            let bytes = round_trip(&layers, level);
            assert_eq!(bytes, encoded(&littered, level));
            codecs[usize::from(bytes[0])] += 1;
        }
    }
    assert!(codecs.iter().all(|uses| *uses >= 10), "{codecs:?}");
}

#[test]
fn many_new_cells_are_packed_beside_edits_and_a_few_are_not() {
    let mut random = Rng::with_seed(2);
    for (side, codec) in [(80, MODEL), (300, PACKED)] {
        let new = filled(side, side, true, || random.u32(1..400));
        let layers = [random_layer(&mut random, false), new, random_layer(&mut random, false)];
        assert_eq!(round_trip(&layers, Level::High)[0], codec);
    }
}

#[test]
fn a_new_layer_keeps_cells_that_hold_the_empty_tile() {
    let mut random = Rng::with_seed(3);
    round_trip(&[filled(100, 100, true, || random.u32(..3))], Level::High);
}

#[test]
fn palettes_work_at_each_size_where_the_symbols_change() {
    for count in [1, 255, 256, 510, 511, 65_025, 65_026, 65_280, 65_281] {
        let mut tiles = (1..=count).map(|tile| tile * 2).cycle();
        let layer = filled(256, if count < 1000 { 16 } else { 256 }, true, || tiles.next().unwrap());
        assert_eq!(round_trip(&[layer], Level::High)[0], PACKED);
    }
    let mut rising = 1..;
    round_trip(&[filled(4096, 1, true, || rising.next().unwrap())], Level::High);
}

#[test]
fn noise_costs_about_its_raw_size() {
    let mut random = Rng::with_seed(4);
    for (level, is_new) in [(Level::Low, false), (Level::High, false), (Level::High, true)] {
        let size = round_trip(&[filled(320, 320, is_new, || random.u32(1..))], level).len();
        assert!(size < 320 * 320 * 4 * 103 / 100, "{size} bytes at {level:?}");
    }
}

#[test]
fn cells_at_the_corners_of_the_plane_take_few_bytes() {
    let (low, high) = (i32::MIN, i32::MAX);
    let corners = [(low, low), (high, low), (low, high), (high, high), (0, 0), (low, 0), (-1, high)];
    let layers =
        [(PLANE, true, corners.into_iter().zip(1000..).map(|((x, y), tile)| (x, y, tile)).collect())];
    for level in LEVELS {
        assert!(round_trip(&layers, level).len() < 150);
    }
}

#[test]
fn garbage_is_refused_or_gives_squares_that_fit() {
    let (mut random, mut refused) = (Rng::with_seed(5), 0);
    let limits = Limits { decoded_bytes: 4 << 20, ..Limits::default() };
    for round in 0..60 {
        let layers = random_layers(&mut random);
        let sound = encoded(&layers, LEVELS[round % 2]);
        for _ in 0..40 {
            let (mut bytes, at) = (sound.clone(), random.usize(..sound.len()) >> random.u8(..8));
            match random.u8(..4) {
                0 => bytes.truncate(at),
                1 => random.fill(&mut bytes[at..]),
                2 => bytes[at..].fill([0, 255][random.usize(..2)]),
                _ => bytes[at] ^= 1 << random.u8(..8),
            }
            let Ok(back) = decoded(&bytes, &layers, limits) else {
                refused += 1;
                continue;
            };
            for (Decoded { cells, .. }, (shape, ..)) in back.iter().zip(&layers) {
                assert!(cells.0.is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x)));
                for SquareDelta { x, y, mask, .. } in &cells.0 {
                    assert!(!mask.is_empty() && *mask & !shape.cells_in_square(*x, *y) == Mask::NONE);
                }
            }
        }
    }
    assert!(refused > 1200, "{refused}");
}

#[test]
fn a_few_bytes_that_claim_many_squares_are_damage() {
    let layers = [(PLANE, true, Cells::default())];
    let million = [0xc0, 0x84, 0x3d];
    let streams = [
        [&[QUICK][..], &million].concat(),
        vec![MODEL, 0, 0, 8],
        [&[PACKED, 8, 0][..], &million, &[0, 255]].concat(),
    ];
    for bytes in streams {
        let error = decoded(&bytes, &layers, Limits::default()).err().unwrap();
        assert!(error.kind() == Kind::Damaged && error.to_string().contains("claimed"), "{error}");
    }
}

#[test]
fn squares_count_against_the_limit_on_decoded_bytes() {
    let limits = Limits { decoded_bytes: 300_000, ..Limits::default() };
    for (level, is_new) in [(Level::Low, false), (Level::High, false), (Level::High, true)] {
        let layers = [filled(320, 320, is_new, || 1)];
        assert_eq!(decoded(&encoded(&layers, level), &layers, limits).err().unwrap().kind(), Kind::TooLarge);
    }
}
