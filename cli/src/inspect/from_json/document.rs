//! A whole export.

use anyhow::Result;
use serde_json::Value as Json;
use tilevault::internals::base::Release;
use tilevault::internals::base::limits::Budget;
use tilevault::internals::delta::{Delta, Fate, Scope};
use tilevault::internals::format::container::FORMAT_VERSION;
use tilevault::internals::format::{Head, Maps, Save, Whole, decode, decode_update};
use tilevault::internals::grid::Grid;
use tilevault::internals::state::{Batch, BatchKind, Carried, Stamp, State};
use tilevault::internals::update::Update;
use tilevault::{Details, Level, SaveKind};

use super::node::{Members, Node, says_the_same};
use super::types::Types;
use super::{entities, events, floors, records, values};
use crate::inspect::{describe, release};
use crate::output;

pub fn read(text: &str) -> Result<Save> {
    let root = Node::parse(text)?;
    root.object(|members| {
        let mut save = Save { head: head(members)?, ..Save::default() };
        let is_complete = save.head.stamp.is_none() || members.has("records");
        root.ensure(
            is_complete,
            "it lacks \"records\", as an export of tilevault 1.0 does; export the save again",
        )?;
        if members.or_default("loaded_on_baseline", Node::flag)? {
            output::warn(
                "this was exported with --baseline, so the save holds the whole world and stands alone",
            );
            let level = if save.head.level == Level::None { Level::Low } else { save.head.level };
            save.head = Head { kind: SaveKind::World, level, stamp: None, ..save.head };
        }
        let types = &mut Types::read(members)?;
        save.delta = delta(members, types)?;
        save.scope = members.or_default("scope", |node| node.object(scope))?;
        save.whole = match save.head.level {
            Level::None => Some(whole(members.required("whole")?, &save.delta, types)?),
            _ => members.optional("whole").and(None),
        };
        save.extras.batches =
            members.list("set_aside", |node| Ok(node.object(|members| batch(members, types))?.into()))?;
        save.extras.unknown = members.list("unknown_chunks", |node| node.object(unknown_chunk))?;
        members.maybe("records", |node| node.object(|members| records::add_records(&mut save, members)))?;
        save.maps = members.maybe("maps", |node| maps(node, &save))?;
        if save.head.kind == SaveKind::Update {
            save.update = Some(update(members.required("update")?)?);
        }
        Ok(save)
    })
}

fn head(members: &mut Members) -> Result<Head> {
    use SaveKind::{Chunks, Clusters, Entities, Events, Floors, Ids, Sections, Update, World};
    if let Some(version) = members.optional("format_version") {
        version.ensure(
            version.whole::<u32>()? == u32::from(FORMAT_VERSION),
            "this format needs a newer tilevault",
        )?;
    }
    let kinds = [World, Floors, Clusters, Chunks, Entities, Ids, Events, Sections, Update];
    Ok(Head {
        kind: members.or_default("kind", |kind| kind.one_of(&kinds))?,
        level: members.or_default("level", |level| level.one_of(&[Level::None, Level::Low, Level::High]))?,
        stamp: members
            .maybe("baseline", Node::hex)?
            .map(|maps| Stamp { release: Release::of_maps(maps), rest: 0 }),
        has_rules: false,
        details: members.maybe("details", |node| node.object(details))?,
        is_sealed: members.or_default("sealed", Node::flag)?,
    })
}

fn details(members: &mut Members) -> Result<Details> {
    let mut details = Details::default();
    details.title = members.or_default("title", Node::text)?;
    details.time = members.or_default("time", Node::whole)?;
    details.play_time_ms = members.or_default("play_time_ms", Node::whole)?;
    details.game_version = members.or_default("game_version", Node::text)?;
    for (key, value) in members.or_default("values", Node::entries)? {
        details.pairs.push((key, value.text()?));
    }
    // It is the length, which follows from the rest.
    members.optional("thumbnail_bytes");
    details.thumbnail = members.or_default("thumbnail_base64", Node::base64)?;
    Ok(details)
}

fn delta(members: &mut Members, types: &mut Types) -> Result<Delta> {
    let queues = members
        .or_default("events", |node| values::table(node, |key, queue| events::queue(queue, key, types)))?;
    let floats = members.list("float_variables", Node::name)?;
    Ok(Delta {
        floors: members.or_default("floors", floors::floors)?,
        variables: members.or_default("variables", |node| values::values(node, &floats))?,
        sections: members
            .or_default("sections", |node| values::table(node, |_, section| values::section(section)))?,
        entities: entities::entities(members, types)?,
        retired: members.maybe("dropped_chunks", entities::dropped_chunks)?,
        events: queues.into_iter().filter_map(|(_, queue)| queue.map(Into::into)).collect(),
        tracking: events::tracking(members)?,
    })
}

/// Level NONE stores a changed cell's tile only here. The changes count, since that is where people edit.
fn whole(node: Node, changes: &Delta, types: &mut Types) -> Result<Whole> {
    let mut shipped = node.object(|members| delta(members, types))?;
    let floors = Delta { floors: std::mem::take(&mut shipped.floors), ..Delta::default() };
    let mut floors = node.place(floors.applied_to(&State::default()))?.floors;
    for floor in &changes.floors {
        for layer in floor.layers.iter().filter(|layer| layer.fate != Fate::Removed) {
            let (id, z, shape) = (&floor.id, layer.z, layer.final_shape());
            let grid = floors.grid_mut(id, z).filter(|grid| grid.shape() == shape);
            let grid = grid.ok_or_else(|| {
                node.error(format_args!(
                    "it lacks floor {id:?}, z {z}; set \"level\" to \"low\" to do without it"
                ))
            })?;
            if layer.fate == Fate::New && !shape.is_generated() {
                *grid = Grid::new(shape);
            }
            grid.apply(layer.cells.clone());
        }
    }
    Ok(Whole { floors, shipped })
}

fn scope(members: &mut Members) -> Result<Scope> {
    let chunk = |members: &mut Members| {
        Ok((entities::chunk_number(members.required("chunk")?)?, members.required("slots")?.slots()?))
    };
    let slots: std::collections::BTreeMap<_, _> = members.list("entities", |node| node.object(chunk))?;
    Ok(Scope {
        floors: members.list("floors", Node::name)?,
        slots: slots.into_iter().collect(),
        group: members.maybe("group", Node::name)?,
    })
}

fn batch(members: &mut Members, types: &mut Types) -> Result<Batch> {
    Ok(Batch {
        kind: members.required("kind")?.one_of(&[
            BatchKind::Unplaced,
            BatchKind::Covered,
            BatchKind::Origin,
        ])?,
        release: Release {
            maps: members.required("release")?.hex()?,
            objects: members.or_default("objects", Node::whole)?,
        },
        tried: members.or_default("tried", Node::hex)?,
        edits: delta(members, types)?,
        unknown: members.list("unknown_chunks", |node| node.object(unknown_chunk))?,
        encoded: Default::default(),
    })
}

fn unknown_chunk(members: &mut Members) -> Result<Carried> {
    let given = members.required("type")?;
    Ok(Carried {
        tag: given.whole::<u32>()?.checked_mul(2).ok_or_else(|| given.should_be("below 2147483648"))?,
        version: members.required("version")?.whole()?,
        bytes: members.required("base64")?.base64()?.into(),
    })
}

/// Decodes the member `base64`, and checks that the members which `describe` gives still say the same.
fn unedited<T>(
    members: &mut Members,
    decode: impl FnOnce(&[u8]) -> tilevault::Result<T>,
    describe: impl FnOnce(&T) -> Json,
    instead: &str,
) -> Result<T> {
    let encoded = members.required("base64")?;
    let decoded = encoded.place(decode(&encoded.base64()?))?;
    for (name, expected) in describe(&decoded).as_object().into_iter().flatten() {
        let given = members.required(name)?;
        given.ensure(
            says_the_same(&given.json()?, expected),
            format_args!("this cannot be edited here; {instead}"),
        )?;
    }
    Ok(decoded)
}

fn maps(node: Node, save: &Save) -> Result<Maps> {
    node.object(|members| {
        let decode = |bytes: &[u8]| {
            Ok(decode(bytes, &mut Budget::default())?.0.maps.map(|maps| maps.infos).unwrap_or_default())
        };
        let infos = unedited(members, decode, describe::maps::maps, "edit the map, and pack it again")?;
        // The description is of the floors as they are now, unless it was of others already.
        let is_stale = members.or_default("stale", Node::flag)?;
        Ok(Maps {
            release: if is_stale { 0 } else { node.place(release::Release::of_floors_in(save))? },
            infos,
        })
    })
}

fn update(node: Node) -> Result<Update> {
    let decode = |bytes: &[u8]| decode_update(bytes, &mut Budget::default());
    node.object(|members| unedited(members, decode, describe::update, "give `tilevault update` an override"))
}
