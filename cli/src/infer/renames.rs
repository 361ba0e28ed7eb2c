//! Tells a rename from a removal and an addition, by content.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::align::{Fit, Pair, align, likeness};
use super::floors::Floor;
use super::plane::Plane;

/// From this likeness on, a candidate with no close rival is a rename.
pub const NEAR_EQUAL: f64 = 0.8;
/// From this likeness on, a candidate is worth the author's look.
pub const SIMILAR: f64 = 0.5;
const CLEAR_LEAD: f64 = 0.05;
/// A motif on more floors than this does not help to find one.
const MOST_FLOORS: usize = 64;
const FINALISTS: usize = 4;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub old: usize,
    pub new: usize,
    pub likeness: f64,
    /// Something besides content agrees: a floor's file name, or a layer's z.
    pub hinted: bool,
}

impl Candidate {
    fn merit(&self) -> f64 {
        let bonus = |earned: bool| if earned { 2.0 * CLEAR_LEAD } else { 0.0 };
        self.likeness + bonus(self.hinted) + bonus(self.likeness == 1.0)
    }

    pub fn evidence(&self) -> String {
        format!("{:.0}% alike", (self.likeness * 100.0).floor())
    }
}

/// Gives the sure candidates, and the best one of each old item that has no sure one.
pub fn choose(mut candidates: Vec<Candidate>) -> (Vec<Candidate>, Vec<Candidate>) {
    candidates.retain(|candidate| candidate.likeness >= SIMILAR);
    candidates.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    let (mut sure, mut unsure) = (Vec::new(), Vec::new());
    let (mut settled, mut taken, mut disputed) = (HashSet::new(), HashSet::new(), HashSet::new());
    for (index, candidate) in candidates.iter().enumerate() {
        if settled.contains(&candidate.old) || taken.contains(&candidate.new) {
            continue;
        }
        let close =
            candidates[index + 1..].iter().take_while(|next| next.merit() + CLEAR_LEAD > candidate.merit());
        let mut open = close.filter(|next| !settled.contains(&next.old) && !taken.contains(&next.new));
        let rivalled = open.any(|next| next.old == candidate.old || next.new == candidate.new);
        settled.insert(candidate.old);
        if candidate.likeness >= NEAR_EQUAL && !rivalled && !disputed.contains(&candidate.new) {
            taken.insert(candidate.new);
            sure.push(*candidate);
        } else {
            disputed.insert(candidate.new);
            unsure.push(*candidate);
        }
    }
    (sure, unsure)
}

/// Compares each floor that went with the few that came and share the most motifs with it.
pub fn floor_candidates(gone: &[&Floor], added: &[&Floor]) -> Vec<Candidate> {
    if gone.is_empty() {
        return Vec::new();
    }
    let added_motifs: Vec<_> = added.iter().map(|floor| motifs(floor)).collect();
    let (mut by_motif, mut by_file_name) =
        (HashMap::<u64, Vec<usize>>::new(), HashMap::<&str, Vec<usize>>::new());
    for (index, floor) in added.iter().enumerate() {
        added_motifs[index].iter().for_each(|motif| by_motif.entry(*motif).or_default().push(index));
        by_file_name.entry(file_name(floor)).or_default().push(index);
    }
    let mut candidates = Vec::new();
    for (old, floor) in gone.iter().enumerate() {
        let own = motifs(floor);
        let mut shared = BTreeMap::<usize, usize>::new();
        let holders = own.iter().filter_map(|motif| by_motif.get(motif));
        let namesakes = by_file_name.get(file_name(floor));
        for (floors, weight) in
            holders.map(|floors| (floors, 1)).chain(namesakes.map(|floors| (floors, own.len())))
        {
            if floors.len() <= MOST_FLOORS {
                floors.iter().for_each(|new| *shared.entry(*new).or_default() += weight);
            }
        }
        let mut finalists: Vec<_> = shared.into_iter().collect();
        finalists.sort_by_key(|(_, count)| Reverse(*count));
        finalists.retain(|(new, _)| added[*new].id != floor.id);
        for (new, _) in finalists.into_iter().take(FINALISTS) {
            // Two unrelated maps can both be mostly grass, but then they share few kinds of motif.
            let common = own.intersection(&added_motifs[new]).count();
            let kinds = likeness(common as u64, own.len() as u64, added_motifs[new].len() as u64);
            let likeness = floor_likeness(floor, added[new]).min(kinds + 1.0 - NEAR_EQUAL);
            candidates.push(Candidate {
                old,
                new,
                likeness,
                hinted: file_name(floor) == file_name(added[new]),
            });
        }
    }
    candidates
}

/// If not, the floor's contents may have moved to another name.
pub fn is_like_namesake(old: &Floor, new: &Floor) -> bool {
    old.looks_like(new) || floor_likeness(old, new) >= NEAR_EQUAL
}

fn file_name<'a>(floor: &Floor<'a>) -> &'a str {
    floor.id.rsplit('/').next().unwrap_or_default()
}

fn motifs(floor: &Floor) -> HashSet<u64> {
    (0..floor.layers.len())
        .flat_map(|index| Plane::new(floor, index).motifs())
        .map(|(motif, _)| motif)
        .collect()
}

fn floor_likeness(old: &Floor, new: &Floor) -> f64 {
    let mut taken = HashSet::new();
    let pair = |index: usize| {
        let layer = &old.layers[index];
        let found = layer.name().and_then(|name| new.index_of_name(name)).or(new.index_of(layer.z()));
        Some((Plane::new(old, index), Plane::new(new, found.filter(|found| taken.insert(*found))?)))
    };
    let pairs: Vec<_> = (0..old.layers.len()).filter_map(pair).collect();
    let filled = |floor: &Floor| floor.layers.iter().map(|layer| layer.count()).sum();
    likeness(by_shapes(&pairs).iter().map(|group| matching(group)).sum(), filled(old), filled(new))
}

/// How many filled cells match: in place, or at the best offset if the size changed.
pub fn matching(group: &[Pair]) -> u64 {
    if group.iter().any(is_reshaped) { align(group).best.matching } else { Fit::at(group, (0, 0)).matching }
}

pub fn is_reshaped((old, new): &Pair) -> bool {
    old.layer.shape() != new.layer.shape()
}

/// Layers of one size move together. LDtk's layers differ in size when their grids do.
pub fn by_shapes<'a>(pairs: &[Pair<'a>]) -> Vec<Vec<Pair<'a>>> {
    let shapes = |(old, new): &Pair| (old.layer.shape(), new.layer.shape());
    let mut groups: Vec<Vec<Pair>> = Vec::new();
    for pair in pairs {
        match groups.iter_mut().find(|group| shapes(&group[0]) == shapes(pair)) {
            Some(group) => group.push(*pair),
            None => groups.push(vec![*pair]),
        }
    }
    groups
}
