//! Saving a world or a snapshot.

use super::commit::capture_sections;
use super::{Access, HookCall, Moment, SaveOptions, Setup, select};
use crate::delta::Scope;
use crate::entity::Entities;
use crate::error::{Result, ensure};
use crate::format::{Encoded, encode};
use crate::grid::Shared;
use crate::world::{Snapshot, Versions};

/// Holds no lock and runs no callback but `deliver`.
pub fn save_snapshot(
    snapshot: &Snapshot,
    options: &SaveOptions,
    deliver: impl FnOnce(&Encoded, &Versions) -> Result,
) -> Result {
    ensure!(
        !options.unload,
        InvalidArgument,
        "a snapshot cannot unload; save the world itself with TV_SAVE_UNLOAD"
    );
    deliver(&encode(&select(snapshot, options)?)?, &snapshot.versions)
}

pub fn save_world(
    world: &impl Access,
    options: &SaveOptions,
    deliver: impl FnOnce(&Encoded, &Versions) -> Result,
) -> Result {
    options.check()?;
    let setup = world.with_sound(|vault| Ok(vault.setup.clone()))?;
    let call = HookCall::new(Moment::BeforeSave, options.kind);
    let result = setup.ask(&call).and_then(|()| save_between_hooks(world, &setup, options, deliver));
    setup.tell(&HookCall { moment: Moment::AfterSave, failure: result.as_ref().err(), ..call });
    result
}

fn save_between_hooks(
    world: &impl Access,
    setup: &Setup,
    options: &SaveOptions,
    deliver: impl FnOnce(&Encoded, &Versions) -> Result,
) -> Result {
    if setup.has_hook(Moment::EntitySave) && options.kind != crate::delta::SaveKind::Ids {
        let entities = world.with(|vault| Ok(vault.world.state.entities.clone()))?;
        let ids = options.scope(&entities)?.loaded_ids(&entities);
        drop(entities);
        for entity in ids {
            setup.ask(&HookCall { entity, ..HookCall::new(Moment::EntitySave, options.kind) })?;
        }
    }
    let snapshot =
        capture_sections(world, setup, options.level, |section| options.takes_section(&section.group))?;
    let save = select(&snapshot, options)?;
    deliver(&encode(&save)?, &snapshot.versions)?;
    if options.unload {
        world.with(|vault| unload(&mut vault.world.state.entities, &snapshot.state.entities, &save.scope))?;
    }
    Ok(())
}

fn unload(live: &mut Entities, saved: &Entities, scope: &Scope) -> Result {
    for (number, _, chunk) in scope.chunks_in(saved) {
        let untouched = live.chunk(number).is_some_and(|ours| ours.is(chunk) || ours == chunk);
        ensure!(
            untouched,
            Conflict,
            "entities of cluster {:?} changed during the save, so none were unloaded; save again",
            chunk.cluster
        );
    }
    scope.chunks_in(saved).for_each(|(number, slots, _)| live.edit(number, |chunk| chunk.unload(slots)));
    Ok(())
}
