//! Saving a world or a snapshot.

use super::capture::capture_sections;
use super::contents::{Access, keeping_history};
use super::hooks::{ask, has_hook, tell};
use super::{HookCall, Moment, SaveOptions, select};
use crate::base::error::{Result, ensure};
use crate::format::{Encoded, Save, encode};
use crate::state::Snapshot;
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

pub fn save_world(
    world: &impl Access,
    options: &SaveOptions,
    deliver: impl FnOnce(&Encoded, &Snapshot) -> Result,
) -> Result {
    options.check()?;
    world.with_sound(|_| Ok(()))?;
    keeping_history(world, || {
        let call = HookCall::new(Moment::BeforeSave, options.kind);
        let result = ask(world, &call).and_then(|()| save_between_hooks(world, options, deliver));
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

fn save_between_hooks(
    world: &impl Access,
    options: &SaveOptions,
    deliver: impl FnOnce(&Encoded, &Snapshot) -> Result,
) -> Result {
    if has_hook(world, Moment::EntitySave) && options.kind != crate::state::SaveKind::Ids {
        let entities = world.with(|vault| Ok(vault.live.shown_entities().clone()))?;
        let ids = options.scope(&entities)?.loaded_ids(&entities);
        drop(entities);
        for entity in ids {
            ask(world, &HookCall { entity, ..HookCall::new(Moment::EntitySave, options.kind) })?;
        }
    }
    let snapshot = capture_sections(world, options.level, |section| options.takes_section(&section.group))?;
    let save = select_loadable(&snapshot, options)?;
    deliver(&encode(&save)?, &snapshot)?;
    if options.unload {
        world.with(|vault| {
            unload(
                &mut vault.live.state,
                &snapshot,
                options.kind,
                &save.scope,
                &save.delta,
                save.extras.sets_entities_aside(),
            )
        })?;
    }
    Ok(())
}
