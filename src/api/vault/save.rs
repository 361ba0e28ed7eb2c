//! Saving a world or a snapshot.

use super::capture::capture_sections;
use super::contents::{Access, keeping_history};
use super::hooks::{ask, has_hook, tell};
use super::paging::{bring, with_entities, with_wanted};
use super::{HookCall, Moment, SaveOptions, select};
use crate::base::error::{Result, ensure};
use crate::format::{Encoded, Save, encode};
use crate::state::Snapshot;
use crate::storage::store::Handle;
use crate::update::unload;

/// Holds no lock and runs no callback but `deliver`.
pub fn save_snapshot(
    snapshot: &Snapshot,
    options: &SaveOptions,
    deliver: impl FnOnce(&Encoded, &Snapshot) -> Result,
) -> Result {
    ensure!(
        !options.unload,
        InvalidArgument,
        "a snapshot cannot unload; save the world itself with TV_SAVE_UNLOAD"
    );
    deliver(&encode(&select_loadable(snapshot, options)?)?, snapshot)
}

/// Like [`save_snapshot`], to a store.
pub fn save_to_store(snapshot: &Snapshot, options: &SaveOptions, store: &Handle, name: &str) -> Result {
    options.check()?;
    ensure!(!options.unload, InvalidArgument, "a save to a store cannot unload; evict the cluster instead");
    let is_paged = options.is_plain_world(snapshot);
    let adoption =
        store.save(name, snapshot, options.level, is_paged, |rest| select_loadable(rest, options))?;
    if is_paged {
        *snapshot.supplied.last_save.lock() = Some(adoption);
    }
    Ok(())
}

pub fn save_world_to_store(world: &impl Access, options: &SaveOptions, store: &Handle, name: &str) -> Result {
    between_hooks(world, options, |snapshot| {
        save_to_store(snapshot, options, store, name)?;
        // The save is made, even if another thread has destroyed the world meanwhile.
        drop(world.with(|vault| {
            vault.live.adopt_last_save();
            Ok(())
        }));
        Ok(())
    })
}

pub fn save_world(
    world: &impl Access,
    options: &SaveOptions,
    deliver: impl FnOnce(&Encoded, &Snapshot) -> Result,
) -> Result {
    between_hooks(world, options, |snapshot| {
        if !options.unload {
            return save_snapshot(snapshot, options, deliver);
        }
        options.with_want(|want| {
            // Taking the snapshot may have sent some of the entities back to their store.
            let snapshot = &with_entities(snapshot.clone(), want)?;
            let save = select_loadable(snapshot, options)?;
            deliver(&encode(&save)?, snapshot)?;
            let has_copies = save.extras.sets_entities_aside();
            with_wanted(world, want, &mut None, |live| {
                unload(&mut live.state, snapshot, options.kind, &save.scope, &save.delta, has_copies)
            })
        })
    })
}

/// Gives `save` a snapshot with fresh sections, and tells the hooks.
fn between_hooks(
    world: &impl Access,
    options: &SaveOptions,
    save: impl FnOnce(&Snapshot) -> Result,
) -> Result {
    options.check()?;
    world.with_sound(|_| Ok(()))?;
    keeping_history(world, || {
        let call = HookCall::new(Moment::BeforeSave, options.kind);
        let result = ask(world, &call).and_then(|()| save(&capture_for_save(world, options)?));
        tell(world, &HookCall { moment: Moment::AfterSave, failure: result.as_ref().err(), ..call });
        result
    })
}

/// Refuses a save that the game which makes it could not load.
fn select_loadable(snapshot: &Snapshot, options: &SaveOptions) -> Result<Save> {
    let save = select(snapshot, options)?;
    for (id, section) in &save.delta.sections {
        let (Some(section), Some(&registered)) = (section, snapshot.versions.sections.get(id)) else {
            continue;
        };
        ensure!(
            section.version <= registered,
            Version,
            "section {id:?} is stored in version {} and registered in version {registered}, so the save would \
             not load; set the section again, remove it or unregister it",
            section.version
        );
    }
    Ok(save)
}

fn capture_for_save(world: &impl Access, options: &SaveOptions) -> Result<Snapshot> {
    if options.kind.is_part_with_entities() {
        options.with_want(|want| bring(world, want, &mut None))?;
    }
    if has_hook(world, Moment::EntitySave) && options.kind != crate::state::SaveKind::Ids {
        let entities = world.with(|vault| Ok(vault.live.shown_entities().clone()))?;
        let ids = options.scope(&entities)?.loaded_ids(&entities);
        drop(entities);
        for entity in ids {
            ask(world, &HookCall { entity, ..HookCall::new(Moment::EntitySave, options.kind) })?;
        }
    }
    capture_sections(world, options.level, |section| options.takes_section(&section.group))
}
