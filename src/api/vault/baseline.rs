//! Giving a world its baseline.

use super::attempts::until_settled;
use super::capture::capture;
use super::commit::Registered;
use super::contents::{Access, Vault, keeping_history};
use super::load::load_revocably;
use super::migrate::migrate;
use super::restore::announce_restore;
use crate::base::error::{Result, ensure};
use crate::delta::rebased;
use crate::state::{Baseline, SaveKind, State};
use std::sync::Arc;

fn check_no_baseline(vault: &Vault) -> Result {
    ensure!(
        vault.live.baseline.is_none(),
        BaselineSet,
        "the world has a baseline, and the first stands; create another world for another"
    );
    Ok(())
}

pub fn set_baseline(world: &impl Access, mut state: State) -> Result {
    state.bring_all(&Default::default())?;
    state.paging = Default::default();
    let attempt = || {
        let registered = world.with(|vault| check_no_baseline(vault).map(|()| Registered::on(vault)))?;
        migrate(world, &mut state, &registered.setup.types)?;
        let baseline = Arc::new(Baseline::new(state.clone()));
        world.with(|vault| {
            check_no_baseline(vault)?;
            if !registered.still_fits(&baseline.state, vault) {
                return Ok(None);
            }
            vault.live.state = rebased(&vault.live.state, &baseline.state)?;
            vault.live.baseline = Some(baseline);
            Ok(Some(()))
        })
    };
    keeping_history(world, || until_settled("the world's types", attempt))
}

/// Loads a whole world that stands alone, and makes it the baseline, with what the hooks add to it.
pub fn load_baseline(world: &impl Access, bytes: &[u8]) -> Result {
    world.with(|vault| check_no_baseline(vault))?;
    let kind = crate::format::check(bytes)?.0.kind;
    ensure!(
        kind == SaveKind::World,
        WrongType,
        "a baseline is a whole world, and this save is of the kind {kind:?}"
    );
    keeping_history(world, || {
        let transaction = load_revocably(world, bytes)?;
        let result = capture(world).and_then(|snapshot| set_baseline(world, snapshot.state));
        if result.is_err() {
            transaction.roll_back()?;
            // The hooks were told of a load that succeeded, so they must hear that it is gone.
            announce_restore(world);
        }
        result
    })
}
