//! Works out tile renumbering from the tileset tables, and from the maps where names do not tell.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use tilevault::{Action, Rule, Tileset};

use super::align::Pair;
use super::floors::{Floor, Floors};
use super::plane::{Extent, Offset, extents, is_int_grid, span};
use super::{Findings, Overrides, Statement};
use crate::import::model::FLIP_BITS;
use crate::output::counted;

/// A tileset with more rows than this is taken to have an unknown size.
const MOST_ROWS: u32 = 1 << 16;

/// A tileset that changed both its name and its size must show on this many cells to count as the same.
const FEWEST_WITNESSES: u64 = 8;

/// A tileset's name.
type Name = Arc<str>;

/// `(first, count, to)`, as in [`Action::Renumber`].
type Range = (u32, u32, u32);

/// Of the cells that showed an old tileset, how many show the same tile of one new tileset.
#[derive(Clone, Copy, Default)]
struct Tally {
    used: u64,
    same_index: u64,
    same_place: u64,
}

impl Tally {
    fn agreeing(self) -> u64 {
        self.same_index.max(self.same_place)
    }
}

/// A floor in both releases, and what its cells say of its tilesets.
pub struct Usage<'a> {
    old: &'a Floor<'a>,
    new: &'a Floor<'a>,
    used: Vec<u64>,
    tallies: HashMap<(usize, usize), Tally>,
    /// Of the old and the new tilesets, if they differ.
    extents: Option<[Vec<Extent>; 2]>,
}

impl<'a> Usage<'a> {
    pub fn count((old, new): (&'a Floor<'a>, &'a Floor<'a>), layers: &[(Pair, Offset)]) -> Self {
        let mut usage =
            Self { old, new, used: vec![0; old.tilesets.len()], tallies: HashMap::new(), extents: None };
        if old.tilesets == new.tilesets {
            return usage;
        }
        usage.extents = Some([old, new].map(extents));
        for ((old_plane, new_plane), offset) in layers {
            for (x, y, was) in old_plane.filled() {
                let Some((from, Some(is))) = was.tileset.zip(new_plane.at(x, y, *offset)) else { continue };
                usage.used[from] += 1;
                if let Some(to) = is.tileset {
                    let tally = usage.tallies.entry((from, to)).or_default();
                    tally.same_index += u64::from(was.index == is.index);
                    tally.same_place += u64::from(was.column_and_row == is.column_and_row);
                }
            }
        }
        usage
    }

    /// An old tileset and its successor, with the sizes that the maps show them to have.
    fn true_to_size(&self, from: usize, to: usize) -> (Tileset, Tileset) {
        let (mut was, mut is) = (self.old.tilesets[from].clone(), self.new.tilesets[to].clone());
        if let Some([old, new]) = &self.extents {
            let (old, new) = (old[from], new[to]);
            let old_count = old.shown.max(old.room.unwrap_or(0));
            // Room after a tileset that shrank shows only that the map was not saved since.
            let still_understated = old_count > was.count && is.count >= was.count;
            let new_room = if still_understated { new.room.unwrap_or(is.count) } else { 0 };
            (was.count, is.count) = (old_count, new.shown.max(new_room));
        }
        (was, is)
    }

    /// The old ids of the tiles that were deleted from a collection of images, which leaves gaps in its ids.
    fn deleted_tiles(&self, from: usize, to: usize) -> Vec<u32> {
        let (Some(was), Some(is)) = (images(self.old, from), images(self.new, to)) else { return Vec::new() };
        let tileset = &self.old.tilesets[from];
        // Those past its new end go with the rest of the renumbering.
        let end = span(tileset).min(span(&self.new.tilesets[to]));
        was.difference(&is).filter(|number| **number < end).map(|number| tileset.first + number).collect()
    }

    fn tally(&self, from: usize, to: usize) -> Tally {
        Tally { used: self.used[from], ..self.tallies.get(&(from, to)).copied().unwrap_or_default() }
    }

    /// Of the new tilesets of that name, the one that the cells show, or else the one in the same turn.
    fn named(&self, from: usize, name: &str) -> Option<usize> {
        let turn = self.old.tilesets[..from].iter().filter(|earlier| *earlier.name == *name).count();
        let namesakes = self.new.tilesets.iter().enumerate().filter(|(_, tileset)| *tileset.name == *name);
        let merit = |(nth, (to, tileset)): &(usize, (usize, &Tileset))| {
            let same_layout = layout(tileset) == layout(&self.old.tilesets[from]);
            (self.tally(from, *to).agreeing(), same_layout, *nth == turn, Reverse(*nth))
        };
        namesakes.enumerate().max_by_key(merit).map(|(_, (to, _))| to)
    }
}

fn layout(tileset: &Tileset) -> (u32, u32) {
    (tileset.count, tileset.columns)
}

/// The numbers of a collection's tiles, if the tileset is one and the pack describes it.
fn images(floor: &Floor, index: usize) -> Option<BTreeSet<u32>> {
    let (_, tileset) = floor.info?.tilesets.get(index)?;
    let with_image = tileset.tiles.iter().filter(|(_, tile)| tile.contains_key("@image"));
    (!tileset.properties.contains_key("@image")).then(|| with_image.map(|(number, _)| *number).collect())
}

fn has(floor: &Floor, name: &Name) -> bool {
    floor.tilesets.iter().any(|tileset| tileset.name == *name)
}

pub struct Renumberer<'a> {
    overrides: &'a Overrides,
    /// By old and new name, over all floors: one that uses a tileset speaks for those that only list it.
    pooled: HashMap<(Name, Name), Tally>,
    old_names: HashSet<Name>,
    new_names: HashSet<Name>,
}

impl<'a> Renumberer<'a> {
    pub fn run(
        usages: &[Usage],
        (old, new): (&Floors, &Floors),
        overrides: &'a Overrides,
        findings: &mut Findings,
    ) {
        let names = |floors: &Floors| {
            floors
                .iter()
                .flat_map(|floor| floor.tilesets.iter())
                .map(|tileset| tileset.name.clone())
                .collect()
        };
        let renumberer =
            Self { overrides, pooled: pool(usages), old_names: names(old), new_names: names(new) };
        let per_floor: Vec<_> = usages.iter().map(|usage| renumberer.ranges(usage, findings)).collect();

        // Rules for every floor also reach the floors that players made.
        let shared = per_floor.first().filter(|first| per_floor.iter().all(|ranges| ranges == *first));
        let everywhere = shared.cloned().unwrap_or_else(|| stated_ranges(overrides.on(None)));
        let renumber = |&(first, count, to): &Range| Action::Renumber { first, count, to };
        findings.rules.extend(everywhere.iter().map(|range| Rule::new(renumber(range))));
        for (Usage { old, .. }, ranges) in usages.iter().zip(&per_floor) {
            if shared.is_none() {
                ranges.iter().for_each(|range| findings.rule(old.id, None, renumber(range)));
            }
            // A layer's own rule comes first, so this one shields it from the floor's.
            for layer in old.layers.iter().filter(|layer| !ranges.is_empty() && is_int_grid(**layer)) {
                findings.rule(old.id, layer.name(), renumber(&(1, !FLIP_BITS, 1)));
            }
        }
        for statement in
            overrides.on(None).chain(usages.iter().flat_map(|usage| overrides.on(Some(usage.old.id))))
        {
            if matches!(statement, Statement::Tiles { .. }) {
                findings.found(statement.clone(), super::OVERRIDDEN.into());
            }
        }
    }

    fn ranges(&self, usage: &Usage, findings: &mut Findings) -> Vec<Range> {
        let id = usage.old.id;
        let mut ranges = stated_ranges(self.overrides.applying_to(id));
        for (from, was) in usage.old.tilesets.iter().enumerate().filter(|(_, was)| span(was) > 0) {
            let statement = |to: usize| Statement::Tileset {
                floor: Some(id.to_string()),
                from: was.name.to_string(),
                to: Some(usage.new.tilesets[to].name.to_string()),
            };
            let Some((to, evidence)) = self.successor(usage, from) else {
                ranges.push((was.first, span(was), 0));
                findings.gone.push(format!("tileset {:?} of floor {id:?}", was.name));
                if let Some((to, reason)) = self.suggestion(usage, from) {
                    findings.unsure(statement(to), reason);
                }
                continue;
            };
            let (was, is) = &usage.true_to_size(from, to);
            let tally = self.pooled.get(&(was.name.clone(), is.name.clone())).copied().unwrap_or_default();
            let reflowed = tally.same_index > tally.same_place;
            let moves = moves(was, is, reflowed);
            if !moves.is_empty() || evidence.is_some() {
                let changes = evidence.into_iter().chain(describe(was, is, reflowed));
                findings.found(statement(to), changes.collect::<Vec<_>>().join("; "));
            }
            for tile in usage.deleted_tiles(from, to) {
                ranges.push((tile, 1, 0));
                findings.gone.push(format!("tile {tile} of tileset {:?} of floor {id:?}", was.name));
            }
            ranges.extend(moves);
        }
        ranges
    }

    /// The new tileset that takes an old one's place, with the evidence if their names do not say so.
    fn successor(&self, usage: &Usage, from: usize) -> Option<(usize, Option<String>)> {
        let was = &usage.old.tilesets[from];
        for statement in self.overrides.applying_to(usage.old.id) {
            if let Statement::Tileset { from: name, to, .. } = statement
                && **name == *was.name
                && let Some(to) = usage.named(from, to.as_ref()?)
            {
                return Some((to, Some(super::OVERRIDDEN.into())));
            }
        }
        if let Some(to) = usage.named(from, &was.name) {
            return Some((to, None));
        }
        let (to, tally) = self.shown_by_cells(usage, from)?;
        let convincing =
            layout(&usage.new.tilesets[to]) == layout(was) || tally.agreeing() >= FEWEST_WITNESSES;
        convincing
            .then(|| (to, Some(format!("renamed, as {} of {} cells show", tally.agreeing(), tally.used))))
    }

    /// The new tileset whose tiles stand where most of an old one's stood.
    fn shown_by_cells(&self, usage: &Usage, from: usize) -> Option<(usize, Tally)> {
        let was = &usage.old.tilesets[from];
        let plausible = |(_, is): &(usize, &Tileset)| !has(usage.old, &is.name) || layout(is) == layout(was);
        let tallies = usage.new.tilesets.iter().enumerate().filter(plausible).filter_map(|(to, is)| {
            let pooled = self.pooled.get(&(was.name.clone(), is.name.clone())).copied();
            let mut known = pooled.into_iter().chain([usage.tally(from, to)]);
            Some((to, known.find(|tally| tally.agreeing() * 2 > tally.used)?))
        });
        tallies.max_by_key(|(to, tally)| (usage.tally(from, *to).agreeing(), tally.agreeing()))
    }

    /// For a tileset with no successor: one that too few cells show, or one of the same size that joined
    /// the game as this one left it.
    fn suggestion(&self, usage: &Usage, from: usize) -> Option<(usize, String)> {
        let was = &usage.old.tilesets[from];
        let speaks_of_it = |statement: &Statement| matches!(statement, Statement::Tileset { from, .. } if **from == *was.name);
        if self.overrides.applying_to(usage.old.id).any(speaks_of_it) {
            return None;
        }
        if let Some((to, tally)) = self.shown_by_cells(usage, from) {
            return Some((
                to,
                format!("another size, and shown by only {}", counted(tally.agreeing(), "cell")),
            ));
        }
        let alike = |is: &Tileset| layout(is) == layout(was) && !self.old_names.contains(&is.name);
        let to = usage.new.tilesets.iter().position(alike).filter(|_| !self.new_names.contains(&was.name))?;
        Some((to, "the same size, but no cell shows it to be the same".into()))
    }
}

fn pool(usages: &[Usage]) -> HashMap<(Name, Name), Tally> {
    let mut pooled = HashMap::<_, Tally>::new();
    for usage in usages {
        for (from, was) in usage.old.tilesets.iter().enumerate().filter(|(from, _)| usage.used[*from] > 0) {
            let kept = has(usage.new, &was.name);
            // Of tilesets that share a name, the one that agrees best stands for it.
            let mut best = BTreeMap::<&Name, Tally>::new();
            for (to, is) in
                usage.new.tilesets.iter().enumerate().filter(|(_, is)| !kept || is.name == was.name)
            {
                let (tally, known) = (usage.tally(from, to), best.entry(&is.name).or_default());
                if tally.agreeing() >= known.agreeing() {
                    *known = tally;
                }
            }
            for (name, tally) in best {
                let sum = pooled.entry((was.name.clone(), name.clone())).or_default();
                sum.used += tally.used;
                sum.same_index += tally.same_index;
                sum.same_place += tally.same_place;
            }
        }
    }
    pooled
}

fn stated_ranges<'a>(statements: impl Iterator<Item = &'a Statement>) -> Vec<Range> {
    let range = |statement: &Statement| match *statement {
        Statement::Tiles { first, last, to, .. } => Some((first, last - first + 1, to.unwrap_or(0))),
        _ => None,
    };
    statements.filter_map(range).collect()
}

fn keeps_rows(was: &Tileset, is: &Tileset, reflowed: bool) -> bool {
    let known = was.columns > 0 && is.columns > 0 && span(was) / was.columns <= MOST_ROWS;
    known && was.columns != is.columns && !reflowed
}

/// When an image gets wider or narrower its tiles keep their column and row, unless the maps show
/// that they `reflowed` and kept their index.
fn moves(was: &Tileset, is: &Tileset, reflowed: bool) -> Vec<Range> {
    let (old_row, new_row) =
        if keeps_rows(was, is, reflowed) { (was.columns, is.columns) } else { (span(was), span(is)) };
    let mut ranges = Vec::new();
    for row in 0..span(was).div_ceil(old_row) {
        let (from, to) = (row * old_row, row.saturating_mul(new_row));
        let length = old_row.min(span(was) - from);
        let kept = length.min(new_row).min(span(is).saturating_sub(to));
        let (from, to) = (was.first + from, is.first.saturating_add(to));
        ranges.extend([(from, kept, to), (from + kept, length - kept, 0)]);
    }
    ranges.retain(|&(first, count, to)| count > 0 && first != to);
    ranges
}

fn describe(was: &Tileset, is: &Tileset, reflowed: bool) -> impl Iterator<Item = String> {
    let columns = if keeps_rows(was, is, reflowed) { "columns" } else { "columns (tiles keep their order)" };
    [("first id", was.first, is.first), (columns, was.columns, is.columns), ("tiles", was.count, is.count)]
        .into_iter()
        .filter(|(_, old, new)| old != new)
        .map(|(what, old, new)| format!("{what} {old} to {new}"))
}
