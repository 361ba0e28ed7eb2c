//! Finds the offset at which old layers lie in new ones.

use std::cmp::Reverse;
use std::collections::HashMap;

use tilevault::Shape;

use super::plane::{Offset, Plane};

/// A layer in the old release and in the new.
pub type Pair<'a> = (Plane<'a>, Plane<'a>);

/// A motif found more often than this says little about where the map went.
const MOST_PLACES: usize = 8;
/// How many of the offsets that motifs vote for are tried on every cell.
const FINALISTS: usize = 6;

/// How the old filled cells fare at one offset.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub offset: Offset,
    pub matching: u64,
    /// Those that land inside the new layers.
    pub landing: u64,
}

impl Fit {
    pub fn at(pairs: &[Pair], offset: Offset) -> Self {
        let mut fit = Self { offset, ..Self::default() };
        for matches in outcomes(pairs, offset).flatten() {
            fit.landing += 1;
            fit.matching += u64::from(matches);
        }
        fit
    }

    /// Whether at least half of the cells that land match.
    pub fn is_half_right(self) -> bool {
        self.matching * 2 >= self.landing
    }
}

/// For each old filled cell, whether it matches at `offset`; `None` if it falls outside.
fn outcomes(pairs: &[Pair], offset: Offset) -> impl Iterator<Item = Option<bool>> {
    pairs.iter().flat_map(move |(old, new)| {
        old.filled().map(move |(x, y, was)| Some(new.at(x, y, offset)?.is_some_and(|is| is.resembles(was))))
    })
}

pub struct Alignment {
    pub best: Fit,
    /// Most cells match, and no other offset comes close.
    pub sure: bool,
}

/// The pairs must agree in their old shape and in their new one.
pub fn align(pairs: &[Pair]) -> Alignment {
    let mut offsets = anchors(pairs);
    offsets.extend(voted_offsets(pairs));
    let mut fits: Vec<Fit> = Vec::new();
    for offset in offsets {
        if fits.iter().all(|fit| fit.offset != offset) {
            fits.push(Fit::at(pairs, offset));
        }
    }
    fits.sort_by_key(|fit| Reverse(fit.matching));
    let best = fits[0];
    let mostly_matches = best.matching > 0 && best.is_half_right();
    // Its neighbours are rivals too, or a map of stripes would seem certain.
    let (x, y) = best.offset;
    let beside =
        [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| (x.saturating_add(dx), y.saturating_add(dy)));
    let beside = beside.into_iter().map(|offset| Fit::at(pairs, offset));
    let mut rivals = fits[1..].iter().copied().chain(beside);
    Alignment { best, sure: mostly_matches && rivals.all(|rival| beats(pairs, best, rival)) }
}

/// Weighs only the cells on which the two offsets disagree, so that plain ground counts for neither.
fn beats(pairs: &[Pair], best: Fit, rival: Fit) -> bool {
    let (mut wins, mut losses) = (0, 0);
    for outcome in outcomes(pairs, best.offset).zip(outcomes(pairs, rival.offset)) {
        wins += u64::from(outcome == (Some(true), Some(false)));
        losses += u64::from(outcome == (Some(false), Some(true)));
    }
    let mismatches = best.landing - best.matching;
    let only_cuts_more_off = wins == losses && rival.landing < best.landing;
    only_cuts_more_off || wins > losses + losses / 4 + mismatches / 8
}

/// The nine ways in which an editor's resize dialog anchors a map.
fn anchors(pairs: &[Pair]) -> Vec<Offset> {
    let shapes = pairs.first().map(|(old, new)| (old.layer.shape(), new.layer.shape()));
    let Some((Shape::Dense { width, height }, Shape::Dense { width: new_width, height: new_height })) =
        shapes
    else {
        return vec![(0, 0)];
    };
    let steps = |old: u32, new: u32| [0, 1, 2].map(|halves| (new as i32 - old as i32) * halves / 2);
    steps(height, new_height).into_iter().flat_map(|y| steps(width, new_width).map(|x| (x, y))).collect()
}

fn voted_offsets(pairs: &[Pair]) -> Vec<Offset> {
    let mut votes = HashMap::<Offset, u64>::new();
    for (old, new) in pairs {
        let mut places = HashMap::<u64, Vec<(i32, i32)>>::new();
        for (motif, place) in new.motifs() {
            let known = places.entry(motif).or_default();
            if known.len() <= MOST_PLACES {
                known.push(place);
            }
        }
        for (motif, (x, y)) in old.motifs() {
            let rare = places.get(&motif).filter(|known| known.len() <= MOST_PLACES);
            for (new_x, new_y) in rare.into_iter().flatten() {
                if let Some(offset) = new_x.checked_sub(x).zip(new_y.checked_sub(y)) {
                    *votes.entry(offset).or_default() += 1;
                }
            }
        }
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_unstable_by_key(|&(offset, count)| (Reverse(count), offset));
    votes.into_iter().take(FINALISTS).map(|(offset, _)| offset).collect()
}

/// The share of all filled cells, old and new, that match.
pub fn likeness(matching: u64, old_filled: u64, new_filled: u64) -> f64 {
    if old_filled + new_filled == 0 { 1.0 } else { 2.0 * matching as f64 / (old_filled + new_filled) as f64 }
}
