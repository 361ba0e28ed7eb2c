//! The save that a good programmer writes in a day: compare the edited layers with the shipped ones, list gaps and
//! tiles, and apply LZ4. It knows which layers were edited, and keeps its buffers.

use crate::measure::time;
use crate::worlds::{Game, Play};
use lz4_flex::block::{compress_into, decompress_into, get_maximum_output_size};

/// Equal runs of this many tiles are skipped by one comparison.
const RUN: usize = 16;

pub struct ByHand<'a> {
    game: &'a Game,
    play: &'a Play,
    /// For each layer: its index, its count of changes, and then a gap and a tile for each.
    list: Vec<u32>,
    compressed: Vec<u8>,
    pub size: usize,
}

impl<'a> ByHand<'a> {
    pub fn new(game: &'a Game, play: &'a Play) -> Self {
        let longest = play.edited.values().map(|tiles| 2 + 2 * tiles.len()).sum();
        let compressed = vec![0; get_maximum_output_size(4 * longest)];
        Self { game, play, list: Vec::with_capacity(longest), compressed, size: 0 }
    }

    pub fn save(&mut self) -> f64 {
        time(|| {
            self.list.clear();
            for (index, tiles) in &self.play.edited {
                let start = self.list.len();
                self.list.extend([*index as u32, 0]);
                list_changes(&self.game.layers[*index].tiles, tiles, &mut self.list);
                self.list[start + 1] = (self.list.len() - start - 2) as u32 / 2;
            }
            self.size = compress_into(bytemuck::cast_slice(&self.list), &mut self.compressed).unwrap();
        })
    }

    /// A runner that loads the last save: it puts the shipped tiles back in the edited layers, then the changes.
    pub fn loader(&self) -> impl FnMut() -> f64 {
        let mut layers: Vec<Vec<u32>> = vec![Vec::new(); self.game.layers.len()];
        self.play.edited.iter().for_each(|(index, tiles)| layers[*index] = vec![0; tiles.len()]);
        let mut list = self.list.clone();
        let mut load = move |layers: &mut [Vec<u32>]| {
            decompress_into(&self.compressed[..self.size], bytemuck::cast_slice_mut(&mut list)).unwrap();
            let mut pairs = list.as_chunks::<2>().0.iter();
            while let Some(&[index, count]) = pairs.next() {
                let (tiles, mut at) = (&mut layers[index as usize], 0);
                tiles.copy_from_slice(&self.game.layers[index as usize].tiles);
                for &[gap, tile] in pairs.by_ref().take(count as usize) {
                    at += gap as usize;
                    tiles[at] = tile;
                }
            }
        };
        load(&mut layers);
        assert!(self.play.edited.iter().all(|(index, tiles)| layers[*index] == *tiles));
        move || time(|| load(&mut layers))
    }
}

fn list_changes(shipped: &[u32], edited: &[u32], list: &mut Vec<u32>) {
    let mut last = 0;
    let mut list_run = |cells: std::ops::Range<usize>| {
        for at in cells.filter(|at| shipped[*at] != edited[*at]) {
            list.extend([(at - std::mem::replace(&mut last, at)) as u32, edited[at]]);
        }
    };
    let (runs, rest) = shipped.as_chunks::<RUN>();
    for (run, (old, new)) in runs.iter().zip(edited.as_chunks::<RUN>().0).enumerate() {
        if old.iter().zip(new).fold(0, |bits, (old, new)| bits | (old ^ new)) != 0 {
            list_run(run * RUN..(run + 1) * RUN);
        }
    }
    list_run(shipped.len() - rest.len()..shipped.len());
}
