//! Pairs the objects of two releases, whose editor's ids may be missing, repeated or reused.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::floors::{Floor, Floors};
use super::traits::Traits;
use super::{Findings, OVERRIDDEN, Overrides, Statement};

/// Which traits two objects must share to be paired.
struct Test {
    same_key: bool,
    same_name: bool,
    same_looks: bool,
    same_position: bool,
    reason: &'static str,
}

const ALL: Test = Test { same_key: true, same_name: true, same_looks: true, same_position: true, reason: "" };

/// The surest first. The class must always be the same.
const SURE: [Test; 9] = [
    ALL,
    Test { same_key: false, reason: "unchanged", ..ALL },
    Test { same_looks: false, ..ALL },
    Test { same_key: false, same_looks: false, reason: "same class, name and place", ..ALL },
    Test { same_position: false, ..ALL },
    Test { same_key: false, same_position: false, reason: "only moved", ..ALL },
    Test { same_name: false, ..ALL },
    Test { same_key: false, same_name: false, reason: "only renamed", ..ALL },
    Test { same_looks: false, same_position: false, ..ALL },
];

const UNSURE: [Test; 2] = [
    Test { same_key: false, same_looks: false, same_position: false, reason: "same class and name", ..ALL },
    Test { same_name: false, same_looks: false, same_position: false, reason: "same class and id", ..ALL },
];

impl Test {
    /// What is equal for all objects that pass the test together.
    fn signature<'a>(&self, object: &'a Traits) -> impl std::hash::Hash + Eq + use<'a> {
        (
            &object.class,
            self.same_key.then_some(&object.usual_key),
            self.same_name.then_some(&object.name),
            self.same_looks.then_some(&object.looks),
            self.same_position.then_some(object.position),
        )
    }

    /// Objects that are equal in everything can be paired in their order. Others must have no rival.
    fn admits_twins(&self) -> bool {
        self.same_name && self.same_looks && self.same_position
    }

    /// The pairs that pass, as indexes into the two lists.
    fn pairs(&self, old: &[Traits], new: &[Traits]) -> Vec<(usize, usize)> {
        let mut groups: HashMap<_, [Vec<usize>; 2]> = HashMap::new();
        for (side, objects) in [old, new].into_iter().enumerate() {
            for (index, object) in objects.iter().enumerate() {
                groups.entry(self.signature(object)).or_default()[side].push(index);
            }
        }
        let clear =
            groups.into_values().filter(|[old, new]| self.admits_twins() || old.len() * new.len() == 1);
        let mut pairs: Vec<_> = clear.flat_map(|[old, new]| old.into_iter().zip(new)).collect();
        pairs.sort();
        pairs
    }

    /// Takes the pairs that pass out of the lists.
    fn take_pairs(&self, old: &mut Vec<Traits>, new: &mut Vec<Traits>) -> Vec<(Traits, Traits)> {
        let pairs = self.pairs(old, new);
        let [mut olds, mut news] =
            [&mut *old, &mut *new].map(|list| list.drain(..).map(Some).collect::<Vec<_>>());
        let taken =
            pairs.into_iter().filter_map(|(old, new)| olds[old].take().zip(news[new].take())).collect();
        old.extend(olds.into_iter().flatten());
        new.extend(news.into_iter().flatten());
        taken
    }
}

/// Adds a key rule for each object whose key no longer leads to it.
pub fn match_objects(
    (old, new): (&Floors, &Floors),
    successors: &BTreeMap<&str, &Floor>,
    overrides: &Overrides,
    findings: &mut Findings,
) {
    for (from, to) in &overrides.objects {
        findings.rekey(from, to.as_deref(), OVERRIDDEN);
    }
    let stated_targets: HashSet<&str> = overrides.objects.values().flatten().map(String::as_str).collect();
    // An iid is never given to another entity, so it settles the matter on whichever floor the entity is.
    let has_lasting_iid = |key: &str| {
        let is_free = !overrides.objects.contains_key(key) && !stated_targets.contains(key);
        !key.contains('#') && old.has_object(key) && new.has_object(key) && is_free
    };
    for floor in old.iter() {
        let Some(successor) = successors.get(floor.id) else { continue };
        let mut olds = Traits::list(floor, successor.id, old);
        let mut news = Traits::list(successor, successor.id, new);
        olds.retain(|object| !overrides.objects.contains_key(&*object.key) && !has_lasting_iid(&object.key));
        news.retain(|object| !stated_targets.contains(&*object.key) && !has_lasting_iid(&object.key));
        match_floor(olds, news, new, findings);
    }
}

fn match_floor(mut olds: Vec<Traits>, mut news: Vec<Traits>, new: &Floors, findings: &mut Findings) {
    let (right, down) = common_offset(&olds, &news);
    for object in &mut olds {
        object.position = (object.position.0.saturating_add(right), object.position.1.saturating_add(down));
    }
    for test in &SURE {
        for (was, is) in test.take_pairs(&mut olds, &mut news) {
            if was.usual_key != is.usual_key {
                findings.rekey(&was.key, Some(&is.key), test.reason);
            }
        }
    }
    for was in olds.iter().filter(|was| new.has_object(&was.usual_key)) {
        findings.rekey(&was.key, None, "its key names another object now");
    }
    for test in &UNSURE {
        for (was, is) in test.take_pairs(&mut olds, &mut news) {
            let statement = Statement::Object { from: was.key.to_string(), to: Some(is.key.to_string()) };
            findings.unsure(statement, test.reason.into());
        }
    }
}

/// How far the objects moved together, as when a map grew at its top or left.
fn common_offset(olds: &[Traits], news: &[Traits]) -> (i64, i64) {
    let anywhere = Test { same_position: false, ..ALL };
    let mut pairs = Test { same_key: false, ..anywhere }.pairs(olds, news);
    if pairs.is_empty() {
        pairs = anywhere.pairs(olds, news);
    }
    let mut votes = BTreeMap::<_, usize>::new();
    for (old, new) in pairs {
        let (was, is) = (olds[old].position, news[new].position);
        *votes.entry((is.0.saturating_sub(was.0), is.1.saturating_sub(was.1))).or_default() += 1;
    }
    let favourite = votes.into_iter().max_by_key(|(_, count)| *count).map(|(offset, _)| offset);
    let positions: HashSet<_> = news.iter().map(|object| (&object.looks, object.position)).collect();
    let fitting = |(right, down): (i64, i64)| {
        let moved = |object: &Traits| {
            (object.position.0.saturating_add(right), object.position.1.saturating_add(down))
        };
        olds.iter().filter(|object| positions.contains(&(&object.looks, moved(object)))).count()
    };
    favourite.filter(|offset| fitting(*offset) > fitting((0, 0))).unwrap_or_default()
}
