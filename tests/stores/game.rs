//! A game whose state follows from its day, and short forms of the calls on stores.

use crate::folder;
use crate::support::{self, *};

pub struct Store(pub tv_store);

impl Store {
    /// Besides the library's locations it takes `callbacks:FOLDER`, and a URL with `#` and a store's name after it.
    pub fn try_open(location: &str, flags: u32) -> Result<Self, tv_status> {
        let (location, name) =
            location.split_once('#').map_or((location, None), |(url, name)| (url, Some(name)));
        let (name, mut store) = (name.map(|name| CString::new(name).unwrap()), 0);
        let options =
            tv_store_options { name: name.as_deref().map_or(null(), CStr::as_ptr), flags, ..zeroed() };
        let status = match location.strip_prefix("callbacks:") {
            Some(path) => call!(tv_store_open_engine(&folder::engine(path.as_ref()), &mut store)),
            None => call!(tv_store_open(s!(location), &options, &mut store)),
        };
        if status == TV_OK { Ok(Self(store)) } else { Err(status) }
    }

    pub fn open(location: &str) -> Self {
        Self::try_open(location, 0).unwrap_or_else(|status| panic!("{status}: {}", last_error()))
    }

    pub fn status_of_opening(location: &str, flags: u32) -> tv_status {
        Self::try_open(location, flags).err().unwrap_or(TV_OK)
    }

    pub fn names(&self) -> Vec<String> {
        let catalog = get!(tv_store_list(self.0));
        let name = |index| {
            let info: tv_save_info = get!(tv_catalog_get(catalog, index));
            assert!(info.status == TV_OK && info.size > 0, "{}", string(info.message));
            string(info.name)
        };
        let names = (0..get!(tv_catalog_count(catalog))).map(name).collect();
        ok!(tv_catalog_destroy(catalog));
        names
    }

    pub fn copy(&self, name: &str, new_name: &str) -> tv_status {
        call!(tv_store_copy(self.0, s!(name), s!(new_name)))
    }

    pub fn delete(&self, name: &str) -> tv_status {
        call!(tv_store_delete(self.0, s!(name)))
    }

    /// Reclaims to the end.
    pub fn reclaim(&self, pages_a_step: usize) -> tv_status {
        loop {
            let mut is_done = false;
            let status = call!(tv_store_reclaim(self.0, pages_a_step, &mut is_done));
            if status != TV_OK || is_done {
                return status;
            }
        }
    }

    /// Loads a save, checks that it is one whole day's state, and gives that day.
    pub fn day_of(&self, name: &str) -> i64 {
        let game = Game::new();
        ok!(game.load(self, name));
        game.checked_day()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        tv_store_close(self.0);
    }
}

pub struct Game {
    pub world: support::World,
    loot: tv_type,
}

impl Game {
    pub fn new() -> Self {
        let mut loot = 0;
        let world = support::World::shipped(|world| {
            let floor = get!(tv_floor_create(world.0, s!("wilds")));
            let _: tv_layer = get!(tv_layer_create_generated(floor, 0, TV_KEEP_EDITS));
            ok!(tv_variable_set_int(world.0, s!("day"), 0));
            loot = world.register("loot", TV_SHAPE_FIXED, 8, &[]);
        });
        Self { world, loot }
    }

    pub fn on_day(day: i64) -> Self {
        let game = Self::new();
        (0..day).for_each(|_| game.play());
        game
    }

    pub fn day(&self) -> i64 {
        get!(tv_variable_get_int(self.world.0, s!("day")))
    }

    /// Edits a new region and one of the first three, and leaves loot in a cluster. All of that is then evicted.
    pub fn play(&self) {
        let day = self.day() + 1;
        self.dig(day as i32, day as u64, 100);
        self.dig(day as i32 % 3, !day as u64, 20);
        let cluster = format!("camp {}", day % 4);
        put(self.loot, self.world.spawn(&cluster, 1)[0], &day.to_le_bytes());
        ok!(tv_cluster_evict(self.world.0, s!(cluster)));
        ok!(tv_variable_set_int(self.world.0, s!("day"), day));
    }

    pub fn dig(&self, region: i32, seed: u64, cells: usize) {
        let (ground, mut random) = (self.world.layer("wilds", 0), fastrand::Rng::with_seed(seed));
        ok!(tv_layer_supply(ground, region * 64, 0, 64, 64, [1; 64 * 64].as_ptr(), 0));
        for _ in 0..cells {
            ok!(tv_layer_set(ground, region * 64 + random.i32(0..64), random.i32(0..64), random.u32(2..200)));
        }
        ok!(tv_layer_evict(ground, region * 64, 0, 64, 64));
    }

    /// Bytes that do not compress.
    pub fn hoard(&self, bytes: usize) {
        let mut hoard = vec![0; bytes];
        fastrand::Rng::with_seed(bytes as u64).fill(&mut hoard);
        ok!(tv_variable_set_bytes(self.world.0, s!("hoard"), hoard.as_ptr().cast(), bytes));
    }

    /// Reads every page, and compares the state with that of a game which never saw a store.
    pub fn checked_day(&self) -> i64 {
        let day = self.day();
        assert!(self.contents() == Self::on_day(day).contents(), "this is not the state of day {day}");
        day
    }

    pub fn contents(&self) -> Vec<u8> {
        self.world.save(TV_LEVEL_LOW)
    }

    pub fn save(&self, store: &Store, name: &str) -> tv_status {
        call!(tv_world_save_store(self.world.0, TV_LEVEL_LOW, null(), store.0, s!(name)))
    }

    pub fn play_and_save(&self, store: &Store, days: usize) {
        for _ in 0..days {
            self.play();
            ok!(self.save(store, "auto"));
        }
    }

    pub fn load(&self, store: &Store, name: &str) -> tv_status {
        call!(tv_world_load_store(self.world.0, store.0, s!(name), null(), null_mut()))
    }

    /// The status of a call that needs every page.
    pub fn read_all(&self) -> tv_status {
        let mut bytes = Vec::<u8>::new();
        call!(tv_world_save_to(self.world.0, TV_LEVEL_LOW, null(), Some(append), (&raw mut bytes).cast()))
    }
}
