//! Stores, on each engine.

use tilevault::{Level, LoadOptions, Store, World};

#[test]
fn a_store_in_a_file_keeps_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store");
    let world = World::new().unwrap();
    let ground = world.create_floor("village").unwrap().create_layer(0, 64, 64).unwrap();
    world.set_baseline(&world.snapshot().unwrap()).unwrap();
    let store = Store::open(path.to_str().unwrap()).unwrap();
    for tile in 1..=7 {
        ground.set(3, 4, tile).unwrap();
        world.save_store(&store, "auto", Level::Low).unwrap();
    }
    assert!(store.reclaim(1000).unwrap().pages > 0);
    ground.set(3, 4, 9).unwrap();
    world.load_store(&store, "auto", &LoadOptions::new()).unwrap();
    assert_eq!(ground.get(3, 4).unwrap(), 7);
    drop((store, ground, world));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
