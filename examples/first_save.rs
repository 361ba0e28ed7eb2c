//! Digs one cell, saves it in a slot, and loads it into a new game.

use tilevault::{Level, LoadOptions, Rect, World};

fn main() -> tilevault::Result {
    let world = World::new()?;
    let rock = world.create_floor("cave")?.create_layer(0, 1000, 1000)?;
    rock.fill(Rect::new(0, 0, 1000, 1000), 1)?;
    world.set_baseline(&world.snapshot()?)?; // The game as shipped.

    rock.set(20, 30, 7)?; // The player digs. The save holds this one cell.
    world.save_slot("saves", "slot 1", Level::High)?;

    world.reset()?; // A new game.
    world.load_slot("saves", "slot 1", &LoadOptions::new())?;
    assert_eq!(rock.get(20, 30)?, 7);
    Ok(())
}
