//! Pairs one floor's old layers with its new ones, and finds how far they shifted.

use std::collections::{BTreeMap, BTreeSet};

use tilevault::{Action, LayerView, Shape};

use super::align::{Fit, Pair, align, likeness};
use super::floors::Floor;
use super::plane::{Offset, Plane, is_int_grid};
use super::renames::{Candidate, SIMILAR, by_shapes, choose, is_reshaped, matching};
use super::{Findings, Overrides, Statement};

/// Past this many pairs of layers that went and came, only those at the same z are compared.
const MOST_COMPARISONS: usize = 1024;

pub struct LayerMatcher<'a, 'b> {
    old: &'a Floor<'a>,
    new: &'a Floor<'a>,
    overrides: &'b Overrides,
    findings: &'b mut Findings,
    /// From each old layer's index to its new one's.
    successors: BTreeMap<usize, usize>,
}

impl<'a, 'b> LayerMatcher<'a, 'b> {
    /// Adds the rules, and gives the pairs of layers whose offset is known.
    pub fn run(
        (old, new): (&'a Floor<'a>, &'a Floor<'a>),
        overrides: &'b Overrides,
        findings: &'b mut Findings,
    ) -> Vec<(Pair<'a>, Offset)> {
        let mut matcher = Self { old, new, overrides, findings, successors: BTreeMap::new() };
        let stated = matcher.follow_overrides();
        // Most floors stay as they are, and one quick look at those saves two slow ones.
        let is_unchanged = stated.is_empty() && old.looks_like(new);
        matcher.match_the_rest(&stated, is_unchanged);
        if !is_unchanged {
            matcher.suggest(&stated);
        }
        matcher.shift(is_unchanged)
    }

    fn pair(&self, old: usize, new: usize) -> Pair<'a> {
        (Plane::new(self.old, old), Plane::new(self.new, new))
    }

    fn likeness(&self, old: usize, new: usize) -> f64 {
        let filled = |floor: &Floor, index: usize| floor.layers[index].count();
        likeness(matching(&[self.pair(old, new)]), filled(self.old, old), filled(self.new, new))
    }

    /// Gives the old layers that the author spoke of.
    fn follow_overrides(&mut self) -> BTreeSet<usize> {
        let mut stated = BTreeSet::new();
        for statement in self.overrides.on(Some(self.old.id)) {
            let (old, new) = match statement {
                Statement::Layer { from, to, .. } => {
                    (self.old.index_of_name(from), to.as_ref().and_then(|to| self.new.index_of_name(to)))
                }
                Statement::Move { from, to, .. } => (self.old.index_of(*from), self.new.index_of(*to)),
                _ => continue,
            };
            stated.extend(old);
            if let Some((old, new)) = old.zip(new) {
                self.relink(old, new, super::OVERRIDDEN.into());
            }
        }
        stated
    }

    /// What leads from an old layer to a new one that a load would not find by itself.
    fn link(&self, old: usize, new: usize) -> (Statement, Action) {
        let (floor, old, new) = (self.old.id.to_string(), self.old.layers[old], self.new.layers[new]);
        match old.name().zip(new.name()) {
            Some((from, to)) => (
                Statement::Layer { floor, from: from.to_string(), to: Some(to.to_string()) },
                Action::RenameLayer(to.into()),
            ),
            None => (
                Statement::Move { floor, from: old.z(), to: new.z() },
                Action::MoveLayer { from: old.z(), to: new.z() },
            ),
        }
    }

    fn relink(&mut self, old: usize, new: usize, reason: String) {
        self.successors.insert(old, new);
        let (statement, action) = self.link(old, new);
        if !matches!(statement, Statement::Move { from, to, .. } if from == to) {
            let layer = self.old.layers[old].name().filter(|_| matches!(action, Action::RenameLayer(_)));
            self.findings.rule(self.old.id, layer, action);
            self.findings.found(statement, reason);
        }
    }

    /// Where a load looks for the layer when no rule says otherwise.
    fn usual_successor(&self, layer: LayerView) -> Option<usize> {
        let at_z = self.new.index_of(layer.z());
        let Some(name) = layer.name() else { return at_z };
        self.new.index_of_name(name).or(at_z.filter(|index| self.new.layers[*index].name().is_none()))
    }

    fn match_the_rest(&mut self, stated: &BTreeSet<usize>, is_unchanged: bool) {
        let mut free: BTreeSet<usize> = (0..self.new.layers.len()).collect();
        self.successors.values().for_each(|new| _ = free.remove(new));
        let mut open = Vec::new();
        for (old, layer) in
            self.old.layers.iter().copied().enumerate().filter(|(old, _)| !stated.contains(old))
        {
            // Its name or its z may now be that of other contents. If none are found elsewhere, it holds after all.
            let usual =
                self.usual_successor(layer).filter(|&new| is_unchanged || self.likeness(old, new) >= SIMILAR);
            match usual.filter(|new| free.remove(new)) {
                Some(new) => _ = self.successors.insert(old, new),
                None => open.push(old),
            }
        }

        let mut candidates = self.candidates(&open, &free);
        // An empty layer has no contents that could have moved.
        let stays_empty = |layer: LayerView| {
            layer.count() == 0 && layer.name().is_some_and(|name| self.new.index_of_name(name).is_some())
        };
        candidates.retain(|candidate| !stays_empty(self.old.layers[candidate.old]));
        let (sure, _) = choose(candidates);
        for candidate in sure {
            free.remove(&candidate.new);
            self.relink(candidate.old, candidate.new, candidate.evidence());
        }
        open.retain(|old| !self.successors.contains_key(old));
        for old in open {
            let layer = self.old.layers[old];
            let usual = self.usual_successor(layer).filter(|new| free.remove(new));
            self.successors.extend(usual.map(|new| (old, new)));
            if usual.is_none() {
                let name = layer.name().map_or(format!("at z {}", layer.z()), |name| format!("{name:?}"));
                self.findings.gone.push(format!("layer {name} of floor {:?}", self.old.id));
            }
        }
    }

    fn candidates(&self, olds: &[usize], news: &BTreeSet<usize>) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (old, new) in olds.iter().flat_map(|old| news.iter().map(move |new| (*old, *new))) {
            let (was, is) = (self.old.layers[old], self.new.layers[new]);
            let hinted = was.z() == is.z();
            // Two empty layers are alike in nothing but their place.
            let telling = olds.len() * news.len() <= MOST_COMPARISONS && was.count() > 0;
            if (hinted || telling) && is_int_grid(was) == is_int_grid(is) {
                candidates.push(Candidate { old, new, likeness: self.likeness(old, new), hinted });
            }
        }
        candidates
    }

    /// Points out where else the tiles of a layer seem to be, if it has no successor or is unlike it.
    fn suggest(&mut self, stated: &BTreeSet<usize>) {
        let (mut olds, mut news) = (Vec::new(), BTreeSet::from_iter(0..self.new.layers.len()));
        for old in 0..self.old.layers.len() {
            match self.successors.get(&old) {
                Some(new) if stated.contains(&old) || self.likeness(old, *new) >= SIMILAR => {
                    _ = news.remove(new)
                }
                _ if stated.contains(&old) => {}
                _ => olds.push(old),
            }
        }
        let (likely, possible) = choose(self.candidates(&olds, &news));
        for candidate in likely.into_iter().chain(possible) {
            self.findings.unsure(self.link(candidate.old, candidate.new).0, candidate.evidence());
        }
    }

    /// What the author says of a layer's offset: `Some(None)` is "there is none".
    fn stated_offset(&self, name: Option<&str>) -> Option<Option<Offset>> {
        self.overrides.on(Some(self.old.id)).find_map(|statement| match statement {
            Statement::Offset { by, layer, .. } if layer.as_deref() == name => Some(*by),
            _ => None,
        })
    }

    fn shift(&mut self, is_unchanged: bool) -> Vec<(Pair<'a>, Offset)> {
        let (mut placed, mut rest) = (Vec::new(), Vec::new());
        for pair in self.successors.iter().map(|(old, new)| self.pair(*old, *new)).collect::<Vec<_>>() {
            match pair.0.layer.name().and_then(|name| self.stated_offset(Some(name))) {
                Some(by) => self.place(&[pair], false, by, super::OVERRIDDEN, &mut placed),
                None => rest.push(pair),
            }
        }
        let groups = by_shapes(&rest);
        let whole_floor = groups.len() == 1;
        if let Some(by) = self.stated_offset(None) {
            if by.is_some() {
                self.place(&rest, true, by, super::OVERRIDDEN, &mut placed);
            }
            return placed;
        }
        for group in &groups {
            let (was, is) = (group[0].0.layer.shape(), group[0].1.layer.shape());
            // What a generated layer keeps says nothing of where its cells are.
            let is =
                if let (Shape::Generated { .. }, Shape::Generated { .. }) = (was, is) { was } else { is };
            if was.is_sparse() != is.is_sparse() || was.empty_tile() != is.empty_tile() {
                let (id, was, is) = (self.old.id, describe(was), describe(is));
                self.findings.gone.push(format!("the {was} layers of floor {id:?}, which are now {is}"));
                continue;
            }
            if was == is {
                placed.extend(group.iter().map(|pair| (*pair, (0, 0))));
                if is_unchanged || Fit::at(group, (0, 0)).is_half_right() {
                    continue;
                }
            }
            let alignment = align(group);
            let Fit { offset, matching, landing } = alignment.best;
            let size =
                if was == is { "same size".into() } else { format!("{} to {}", describe(was), describe(is)) };
            let reason = format!("{size}; {matching} of {landing} filled cells match");
            let addressable = whole_floor || group.iter().all(|(old, _)| old.layer.name().is_some());
            if was != is && alignment.sure && addressable {
                self.place(group, whole_floor, Some(offset), &reason, &mut placed);
            } else if was != is || alignment.sure && offset != (0, 0) {
                for layer in scopes(group, whole_floor || !addressable) {
                    self.findings.unsure(self.offset_statement(layer, Some(offset)), reason.clone());
                }
            }
        }
        placed
    }

    fn offset_statement(&self, layer: Option<&str>, by: Option<Offset>) -> Statement {
        Statement::Offset { floor: self.old.id.to_string(), by, layer: layer.map(str::to_owned) }
    }

    /// Adds the rules that shift `group` as a whole floor, or layer by layer.
    fn place(
        &mut self,
        group: &[Pair<'a>],
        whole_floor: bool,
        by: Option<Offset>,
        reason: &str,
        placed: &mut Vec<(Pair<'a>, Offset)>,
    ) {
        // With no offset the rule keeps the old size, so that it overrules the floor's and admits no other.
        let shape = |pair: &Pair| if by.is_some() { pair.1 } else { pair.0 }.layer.shape();
        let common = group.first().map(shape).filter(|first| group.iter().all(|pair| shape(pair) == *first));
        let size = match common {
            Some(Shape::Dense { width, height }) => Some((width, height)),
            _ => None,
        };
        let (x, y) = by.unwrap_or_default();
        for layer in scopes(group, whole_floor) {
            self.findings.rule(self.old.id, layer, Action::Shift { x, y, size });
            self.findings.found(self.offset_statement(layer, by), reason.to_owned());
        }
        placed.extend(
            group.iter().filter(|pair| by.is_some() || !is_reshaped(pair)).map(|pair| (*pair, (x, y))),
        );
    }
}

fn describe(shape: Shape) -> String {
    match shape {
        Shape::Dense { width, height } => format!("{width}x{height}"),
        Shape::Generated { keep } => format!("generated, keeping {keep:?}").to_lowercase(),
        _ => format!("sparse with empty tile {}", shape.empty_tile()),
    }
}

fn scopes<'a>(group: &[Pair<'a>], whole_floor: bool) -> Vec<Option<&'a str>> {
    if whole_floor { vec![None] } else { group.iter().map(|(old, _)| old.layer.name()).collect() }
}
