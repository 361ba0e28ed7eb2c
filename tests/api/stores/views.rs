//! Reading a snapshot that has pages in a store.

use super::*;

#[test]
fn a_view_reads_what_is_away_and_the_world_keeps_it_away() {
    let (game, store, pets) = walked();
    game.land.supply(region(1), ROCK).pin((65, 1, 1, 1));
    game.leave(1);
    game.save_in(&store, "game");
    let snapshot = game.snapshot();
    let view = std::mem::ManuallyDrop::new(World(get!(tv_snapshot_get_view(snapshot.0))));
    assert_eq!([65, 66].map(|x| view.land("land").get(x, 1)), [Some(TORCH), None]);
    assert_eq!(byte(view.type_named("gold"), pets[3]), Some(3));
    fails!(TV_ERROR_WRONG_HANDLE, tv_layer_set(view.land("land").0, 129, 1, AIR));
    assert_eq!(game.clusters_in_memory(), [""; 0]);
}

#[cfg(feature = "sqlite")]
#[test]
fn the_views_of_rust_show_all_that_is_supplied_and_nothing_wrong() -> tilevault::Result {
    let folder = tempfile::tempdir().unwrap();
    let store = tilevault::Store::open(folder.path().join("store").to_str().unwrap())?;
    let (world, rect) = (tilevault::World::new()?, |column: i32| Rect::new(64 * column, 0, 8, 8));
    let (land, gold) =
        (world.create_floor("land")?.create_generated_layer(0, Keep::Edits)?, world.register::<u8>("gold")?);
    (0..3).try_for_each(|column| land.supply(rect(column), &[ROCK; 64]))?;
    land.set(1, 1, TORCH).and(land.set(65, 1, TORCH))?;
    let (pet, dead) = (world.create_keyed_entity("far", "pet")?, world.create_entity("far")?);
    gold.set(pet, 3).and(world.destroy_entity(dead))?;
    (0..2).try_for_each(|column| land.evict(rect(column))).and(world.evict_cluster("far"))?;
    world.save_store(&store, "game", Level::Low)?;
    let away = world.snapshot()?;
    land.supply(rect(1), &[ROCK; 64]).and(world.restore(&away))?;

    let snapshot = world.snapshot()?;
    let layer = snapshot.floor("land").unwrap().layer(0).unwrap();
    assert_eq!([1, 65, 129].map(|x| layer.get(x, 1)), [None, Some(TORCH), Some(ROCK)]);
    assert_eq!((layer.is_in_memory(), layer.bounds(), layer.count()), (false, None, 2));
    assert_eq!(layer.read(rect(0), &mut [0u32; 64]).unwrap_err().kind(), ErrorKind::Unloaded);
    assert_eq!([pet, dead].map(|it| snapshot.presence(it)), [Presence::Loaded, Presence::Stale]);
    assert_eq!((snapshot.find_entity("pet")?, snapshot.loaded_entities(Some("far"))?), (pet, vec![pet]));
    let of_gold = snapshot.find_type("gold")?;
    let refusals = [pet, dead].map(|it| of_gold.get::<u8>(it).unwrap_err().kind());
    assert_eq!(refusals, [ErrorKind::Unloaded, ErrorKind::StaleEntity]);

    let whole = snapshot.read_all()?;
    assert_eq!(whole.floor("land").unwrap().layer(0).unwrap().cells().count(), 2);
    assert_eq!((whole.find_type("gold")?.get::<u8>(pet)?, whole.hash()), (3, snapshot.hash()));
    Ok(())
}
