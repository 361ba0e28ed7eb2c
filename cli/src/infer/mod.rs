//! Works out the rules that lead from one release of the maps to the next.

mod align;
mod floors;
mod layers;
mod objects;
mod overrides;
mod plane;
mod renames;
mod statement;
mod successors;
mod tilesets;
mod traits;

use std::collections::BTreeMap;

use anyhow::Result;
use tilevault::{Action, Rule, Snapshot, Update};

pub use floors::Floors;
pub use overrides::Overrides;
pub use statement::Statement;

const OVERRIDDEN: &str = "from the override file";

pub struct Finding {
    pub statement: Statement,
    pub reason: String,
}

#[derive(Default)]
pub struct Findings {
    pub rules: Vec<Rule>,
    /// From each old key that needs a rule to the new one, or to none.
    pub keys: BTreeMap<String, Option<String>>,
    /// What the rules say, for people.
    pub found: Vec<Finding>,
    /// Guesses that did not become rules.
    pub unsure: Vec<Finding>,
    /// What has no successor, so that players' edits to it or with it are set aside.
    pub gone: Vec<String>,
}

impl Findings {
    /// The record that says all this.
    pub fn to_record(&self, old: &Snapshot, new: &Snapshot) -> tilevault::Result<Update> {
        let mut update = Update::new(old.release(), new.release());
        self.rules.iter().try_for_each(|rule| update.add_rule(rule.clone()))?;
        self.keys.iter().try_for_each(|(old, new)| update.rename_key(old, new.as_deref()))?;
        self.unsure.iter().try_for_each(|guess| update.add_doubt(guess.statement.doubt()))?;
        if old.objects_digest() != 0 || new.objects_digest() != 0 {
            update.record_objects(old, new)?;
        }
        update.record_releases(old, new)?;
        Ok(update)
    }

    fn rekey(&mut self, from: &str, to: Option<&str>, reason: &str) {
        let (from, to) = (from.to_owned(), to.map(str::to_owned));
        self.keys.insert(from.clone(), to.clone());
        self.found(Statement::Object { from, to }, reason.into());
    }

    fn rule(&mut self, floor: &str, layer: Option<&str>, action: Action) {
        self.rules.push(layer.into_iter().fold(Rule::new(action).floor(floor), Rule::layer));
    }

    fn found(&mut self, statement: Statement, reason: String) {
        self.found.push(Finding { statement, reason });
    }

    fn unsure(&mut self, statement: Statement, reason: String) {
        self.unsure.push(Finding { statement, reason });
    }
}

/// Calls `on_floor` for each old floor. Fails only on an override that does not fit the releases.
pub fn infer(old: &Floors, new: &Floors, overrides: &Overrides, on_floor: &dyn Fn()) -> Result<Findings> {
    let mut findings = Findings::default();
    let successors = successors::match_floors(old, new, overrides, &mut findings);
    let mut usages = Vec::new();
    for floor in old.iter() {
        on_floor();
        let successor = successors.get(floor.id).copied();
        overrides.check(floor, successor)?;
        let Some(successor) = successor else {
            findings.gone.push(format!("floor {:?}", floor.id));
            continue;
        };
        let layers = layers::LayerMatcher::run((floor, successor), overrides, &mut findings);
        usages.push(tilesets::Usage::count((floor, successor), &layers));
    }
    tilesets::Renumberer::run(&usages, (old, new), overrides, &mut findings);
    objects::match_objects((old, new), &successors, overrides, &mut findings);
    for list in [&mut findings.found, &mut findings.unsure] {
        list.sort_by(|a, b| a.statement.cmp(&b.statement));
    }
    Ok(findings)
}
