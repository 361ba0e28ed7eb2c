//! Finds each old floor in the new release: by the author's word, by its iid, by its name, or by its contents.

use std::collections::{BTreeMap, HashMap, HashSet};

use tilevault::Action;

use super::floors::{Floor, Floors};
use super::renames::{self, NEAR_EQUAL};
use super::{Findings, OVERRIDDEN, Overrides, Statement};

/// Each old id's floor in the new release.
pub type Successors<'a> = BTreeMap<&'a str, &'a Floor<'a>>;

struct FloorMatcher<'a, 'b> {
    successors: Successors<'a>,
    taken: HashSet<&'a str>,
    findings: &'b mut Findings,
}

fn statement(from: &Floor, to: &Floor) -> Statement {
    Statement::Floor { from: from.id.to_string(), to: Some(to.id.to_string()) }
}

/// A project that began as a copy of another repeats its iids, and those tell nothing.
fn by_unique_iid<'a, 'f>(floors: &'a Floors<'f>) -> HashMap<&'a str, Option<&'a Floor<'f>>> {
    let mut by_iid = HashMap::new();
    for floor in floors.iter() {
        if let Some(iid) = &floor.iid {
            by_iid.entry(iid.as_str()).and_modify(|only| *only = None).or_insert(Some(floor));
        }
    }
    by_iid
}

pub fn match_floors<'a>(
    old: &Floors<'a>,
    new: &'a Floors<'a>,
    overrides: &Overrides,
    findings: &mut Findings,
) -> Successors<'a> {
    let mut matcher = FloorMatcher { successors: Successors::new(), taken: HashSet::new(), findings };
    let (stated, mut open): (Vec<_>, Vec<_>) =
        old.iter().partition(|floor| overrides.floors.contains_key(floor.id));
    for floor in stated {
        matcher.pair(floor, overrides.floors[floor.id].as_ref().and_then(|to| new.get(to)), OVERRIDDEN);
    }
    // LDtk renames the levels after one that is deleted or inserted, so their iids come before their names.
    let (old_iids, new_iids) = (by_unique_iid(old), by_unique_iid(new));
    let with_its_iid = |floor: &Floor| {
        let iid = floor.iid.as_deref()?;
        old_iids[iid].and(*new_iids.get(iid)?)
    };
    open.retain(|floor| !matcher.pair(floor, with_its_iid(floor), "the same iid"));
    let like_namesake =
        |floor: &Floor| new.get(floor.id).filter(|same| renames::is_like_namesake(floor, same));
    open.retain(|floor| !matcher.pair(floor, like_namesake(floor), ""));
    matcher.match_contents(&open, old, new);
    matcher.successors
}

impl<'a> FloorMatcher<'a, '_> {
    /// Tells whether there is such a floor, and it was still free.
    fn pair(&mut self, old: &Floor<'a>, new: Option<&'a Floor<'a>>, reason: &str) -> bool {
        let Some(new) = new.filter(|new| self.taken.insert(new.id)) else { return false };
        self.successors.insert(old.id, new);
        if old.id != new.id {
            self.findings.rule(old.id, None, Action::RenameFloor(new.id.into()));
            self.findings.found(statement(old, new), reason.into());
        }
        true
    }

    fn match_contents(&mut self, open: &[&Floor<'a>], old: &Floors, new: &'a Floors<'a>) {
        let free: Vec<&Floor> = new.iter().filter(|floor| !self.taken.contains(floor.id)).collect();
        let (sure, mut unsure) = renames::choose(renames::floor_candidates(open, &free));
        let wanted: HashSet<&str> = sure.iter().map(|candidate| free[candidate.new].id).collect();
        for candidate in sure {
            let (from, to) = (open[candidate.old], free[candidate.new]);
            // A new floor that looks as an old one did may be a copy, made before the old one was redrawn.
            let keeps_its_name =
                new.get(from.id).is_some() && !wanted.contains(from.id) && !self.taken.contains(from.id);
            if keeps_its_name && old.get(to.id).is_none() {
                unsure.push(candidate);
            } else {
                self.pair(from, Some(to), &candidate.evidence());
            }
        }
        // A floor that was redrawn, and whose tiles are nowhere else, is still the floor of its name.
        for floor in open {
            if !self.successors.contains_key(floor.id) {
                self.pair(floor, new.get(floor.id), "");
            }
        }
        for candidate in unsure {
            let (from, to) = (open[candidate.old], free[candidate.new]);
            if candidate.likeness >= NEAR_EQUAL || !self.successors.contains_key(from.id) {
                self.findings.unsure(statement(from, to), candidate.evidence());
            }
        }
    }
}
