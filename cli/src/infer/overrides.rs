//! The author's statements, checked against both releases.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::floors::{Floor, Floors};
use super::statement::{Statement, parse_lines};

#[derive(Default)]
pub struct Overrides {
    /// By old id; `None` says that the floor was not renamed.
    pub floors: BTreeMap<String, Option<String>>,
    /// By old key; `None` says that the object is gone.
    pub objects: BTreeMap<String, Option<String>>,
    /// The other statements with their lines, by the floor that they name; `None` for every floor.
    by_floor: BTreeMap<Option<String>, Vec<(usize, Statement)>>,
}

impl Overrides {
    pub fn parse(text: &str, old: &Floors, new: &Floors) -> Result<Self> {
        let mut overrides = Self::default();
        let mut claims = BTreeSet::new();
        for (line, statement) in parse_lines(text)? {
            let fresh = claims_of(&statement).into_iter().all(|claim| claims.insert(claim));
            ensure!(fresh, "line {line}: an earlier line already decides this");
            overrides.add(line, statement, old, new).with_context(|| format!("line {line}"))?;
        }
        Ok(overrides)
    }

    fn add(&mut self, line: usize, statement: Statement, old: &Floors, new: &Floors) -> Result<()> {
        let floor = match &statement {
            Statement::Floor { from: floor, .. }
            | Statement::Layer { floor, .. }
            | Statement::Move { floor, .. }
            | Statement::Offset { floor, .. } => Some(floor.clone()),
            Statement::Tileset { floor, .. } | Statement::Tiles { floor, .. } => floor.clone(),
            Statement::Object { .. } => None,
        };
        if let Some(id) = &floor {
            ensure!(old.get(id).is_some(), "the old release has no floor {id:?}");
        }
        match statement {
            Statement::Floor { from, to } => {
                match &to {
                    Some(to) => ensure!(new.get(to).is_some(), "the new release has no floor {to:?}"),
                    None => ensure!(new.get(&from).is_none(), "the new release still has a floor {from:?}"),
                }
                self.floors.insert(from, to);
            }
            Statement::Object { from, to } => {
                ensure!(old.has_object(&from), "the old release has no object {from:?}");
                if let Some(to) = &to {
                    ensure!(new.has_object(to), "the new release has no object {to:?}");
                }
                self.objects.insert(from, to);
            }
            statement => {
                if let Statement::Tileset { floor: None, from, to } = &statement {
                    check_tilesets(from, to, old.iter(), new.iter())?;
                }
                self.by_floor.entry(floor).or_default().push((line, statement));
            }
        }
        Ok(())
    }

    /// Checks what could not be until each old floor's successor was known.
    pub fn check(&self, old: &Floor, new: Option<&Floor>) -> Result<()> {
        for (line, statement) in self.by_floor.get(&Some(old.id.to_string())).into_iter().flatten() {
            new.with_context(|| format!("floor {:?} is not in the new release; add a `floor` line", old.id))
                .and_then(|new| check_names(statement, old, new))
                .with_context(|| format!("line {line}"))?;
        }
        Ok(())
    }

    /// The statements on one floor, or on every floor.
    pub fn on(&self, floor: Option<&str>) -> impl Iterator<Item = &Statement> + use<'_> {
        self.by_floor.get(&floor.map(str::to_owned)).into_iter().flatten().map(|(_, statement)| statement)
    }

    /// A floor's own statements, and then those on every floor.
    pub fn applying_to(&self, floor: &str) -> impl Iterator<Item = &Statement> + use<'_> {
        self.on(Some(floor)).chain(self.on(None))
    }
}

/// What a statement decides, which no other may.
fn claims_of(statement: &Statement) -> Vec<String> {
    let ends = |scope: String, from: &dyn std::fmt::Debug, to: Option<String>| {
        [format!("{scope} from {from:?}")]
            .into_iter()
            .chain(to.map(|to| format!("{scope} to {to:?}")))
            .collect()
    };
    match statement {
        Statement::Floor { from, to } => ends("floor".into(), from, to.clone()),
        Statement::Layer { floor, from, to } => ends(format!("layer {floor:?}"), from, to.clone()),
        Statement::Move { floor, from, to } => ends(format!("move {floor:?}"), from, Some(to.to_string())),
        Statement::Offset { floor, layer, .. } => ends(format!("offset {floor:?}"), layer, None),
        Statement::Tileset { floor, from, .. } => ends(format!("tileset {floor:?}"), from, None),
        Statement::Object { from, to } => ends("object".into(), from, to.clone()),
        Statement::Tiles { .. } => Vec::new(),
    }
}

fn check_names(statement: &Statement, old: &Floor, new: &Floor) -> Result<()> {
    let has_layer = |release: &str, floor: &Floor, name: &str| {
        floor
            .index_of_name(name)
            .with_context(|| format!("the {release} floor {:?} has no layer {name:?}", floor.id))
    };
    match statement {
        Statement::Layer { from, to, .. } => {
            has_layer("old", old, from)?;
            match to {
                Some(to) => drop(has_layer("new", new, to)?),
                None => {
                    ensure!(new.index_of_name(from).is_none(), "the new floor still has a layer {from:?}")
                }
            }
        }
        Statement::Move { from, to, .. } => {
            let layer = old
                .index_of(*from)
                .map(|index| old.layers[index])
                .with_context(|| format!("the old floor has no layer at z {from}"))?;
            ensure!(
                layer.name().is_none(),
                "the layer at z {from} has a name and is matched by it; use `layer`"
            );
            ensure!(new.index_of(*to).is_some(), "the new floor has no layer at z {to}");
        }
        Statement::Offset { layer: Some(name), .. } => drop(has_layer("old", old, name)?),
        Statement::Tileset { from, to, .. } => {
            check_tilesets(from, to, [old].into_iter(), [new].into_iter())?
        }
        _ => {}
    }
    Ok(())
}

fn check_tilesets<'a>(
    from: &str,
    to: &Option<String>,
    mut old: impl Iterator<Item = &'a Floor<'a>>,
    mut new: impl Iterator<Item = &'a Floor<'a>>,
) -> Result<()> {
    let has = |floor: &Floor, name: &str| floor.tilesets.iter().any(|tileset| *tileset.name == *name);
    ensure!(old.any(|floor| has(floor, from)), "the old release has no tileset {from:?} there");
    if let Some(to) = to {
        ensure!(new.any(|floor| has(floor, to)), "the new release has no tileset {to:?} there");
    }
    Ok(())
}
