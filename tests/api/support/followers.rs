//! Patches and replays in short form, and worlds that follow a game by them.

use super::*;

impl Snapshot {
    pub fn hash(&self) -> u64 {
        get!(tv_snapshot_get_hash(self.0))
    }

    pub fn patch_with(&self, to: &Self, level: u32, options: tv_save_options) -> Vec<u8> {
        self.patch_by(to, level, &options)
    }

    fn patch_by(&self, to: &Self, level: u32, options: *const tv_save_options) -> Vec<u8> {
        let mut bytes = Vec::<u8>::new();
        ok!(tv_patch_save_to(self.0, to.0, level, options, Some(append), (&raw mut bytes).cast()));
        bytes
    }

    pub fn patch(&self, to: &Self) -> Vec<u8> {
        self.patch_with(to, TV_LEVEL_LOW, zeroed())
    }

    pub fn catch_up(&self, options: tv_save_options) -> Vec<u8> {
        Self(0).patch_with(
            self,
            TV_LEVEL_LOW,
            tv_save_options { flags: options.flags | TV_SAVE_CATCH_UP, ..options },
        )
    }
}

impl World {
    pub fn try_apply(&self, patch: &[u8]) -> tv_status {
        call!(tv_world_apply_patch(self.0, patch.as_ptr(), patch.len(), null()))
    }

    #[track_caller]
    pub fn apply(&self, patch: &[u8]) {
        ok!(self.try_apply(patch));
    }
}

/// What a patch is limited to.
#[derive(Clone, Default)]
pub struct Scope {
    pub kind: u32,
    pub flags: u32,
    pub floors: Vec<String>,
    pub areas: Vec<(String, (i32, i32, u32, u32))>,
    pub clusters: Vec<String>,
    pub types: Vec<String>,
}

pub fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| text.to_string()).collect()
}

impl Scope {
    pub fn with<R>(&self, work: impl FnOnce(*const tv_save_options) -> R) -> R {
        let area_floors = Vec::from_iter(self.areas.iter().map(|(floor, _)| floor.clone()));
        let owned = [&self.floors, &self.clusters, &self.types, &area_floors]
            .map(|texts| Vec::from_iter(texts.iter().map(|text| CString::new(&**text).unwrap())));
        let [floors, clusters, types, area_floors] =
            owned.each_ref().map(|texts| Vec::from_iter(texts.iter().map(|text| text.as_ptr())));
        let areas = area_floors.into_iter().zip(&self.areas);
        let areas = Vec::from_iter(areas.map(|(floor, &(_, (x, y, width, height)))| tv_area {
            struct_size: 0,
            floor,
            x,
            y,
            width,
            height,
        }));
        let base = tv_save_options {
            struct_size: size_of::<tv_save_options_v1_1>(),
            kind: self.kind,
            flags: self.flags,
            floors: floors.as_ptr(),
            floor_count: floors.len(),
            clusters: clusters.as_ptr(),
            cluster_count: clusters.len(),
            ..zeroed()
        };
        let grown = tv_save_options_v1_1 {
            base,
            areas: areas.as_ptr(),
            area_count: areas.len(),
            types: types.as_ptr(),
            type_count: types.len(),
        };
        work((&raw const grown).cast())
    }

    pub fn patch(&self, from: &Snapshot, to: &Snapshot) -> Vec<u8> {
        self.with(|options| from.patch_by(to, TV_LEVEL_LOW, options))
    }

    pub fn catch_up(&self, to: &Snapshot) -> Vec<u8> {
        Self { flags: self.flags | TV_SAVE_CATCH_UP, ..self.clone() }.patch(&Snapshot(0), to)
    }
}

pub struct Recorder(pub tv_recorder);

impl Recorder {
    pub fn in_memory(steps: usize, flags: u32) -> Self {
        Self(get!(tv_recorder_create(TV_LEVEL_LOW, &save_flags(flags), steps)))
    }

    pub fn add(&self, snapshot: &Snapshot, data: &[u8]) {
        ok!(tv_recorder_add(self.0, snapshot.0, data.as_ptr().cast(), data.len()));
    }

    pub fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::<u8>::new();
        ok!(tv_recorder_save_to(self.0, Some(append), (&raw mut bytes).cast()));
        bytes
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        tv_recorder_destroy(self.0);
    }
}

pub struct Replay(pub tv_replay);

impl Replay {
    pub fn open(bytes: &[u8]) -> Self {
        Self::open_for(&World::new(), bytes)
    }

    pub fn open_for(world: &World, bytes: &[u8]) -> Self {
        Self(get!(tv_replay_load(world.0, bytes.as_ptr(), bytes.len(), null())))
    }

    pub fn info(&self) -> tv_replay_info {
        get!(tv_replay_get_info(self.0))
    }

    /// Gives the hash that the world then has.
    #[track_caller]
    pub fn seek(&self, world: &World, step: u64) -> u64 {
        ok!(tv_world_seek_replay(world.0, self.0, step));
        world.hash()
    }
}

impl Drop for Replay {
    fn drop(&mut self) {
        tv_replay_destroy(self.0);
    }
}

/// A world that gets all of a game by patches, one that gets only a scope, and a recording.
pub struct Followers {
    whole: World,
    partial: World,
    scope: Scope,
    recorder: Recorder,
    last: Option<Snapshot>,
    hashes: Vec<u64>,
}

impl Followers {
    const RECORDED_STEPS: usize = 100;

    pub fn new(scope: Scope) -> Self {
        Self {
            whole: World::new(),
            partial: World::new(),
            scope: Scope { flags: TV_SAVE_STANDALONE, ..scope },
            recorder: Recorder::in_memory(Self::RECORDED_STEPS, TV_SAVE_STANDALONE),
            last: None,
            hashes: Vec::new(),
        }
    }

    pub fn with_key(self, key: Key) -> Self {
        self.worlds().into_iter().for_each(|world| world.use_key(key));
        self
    }

    pub fn worlds(&self) -> [&World; 2] {
        [&self.whole, &self.partial]
    }

    /// The game may go on in another world, and on other maps.
    pub fn follow(&mut self, game: &World) {
        let (now, step) = (game.snapshot(), self.hashes.len());
        match &self.last {
            Some(last) if step % 29 != 0 => {
                let patch = last.patch_with(&now, LEVELS[step % 3], zeroed());
                self.whole.apply(&patch);
                if step % 4 == 0 && last.hash() != now.hash() {
                    fails!(TV_ERROR_OUT_OF_SYNC, self.whole.try_apply(&patch));
                    self.whole.apply(&now.patch(last));
                    assert_eq!(self.whole.hash(), last.hash(), "the reverse patch");
                    self.whole.apply(&patch);
                }
                self.partial.apply(&self.scope.patch(last, &now));
            }
            _ => {
                self.whole.apply(&now.catch_up(save_flags(TV_SAVE_STANDALONE)));
                self.partial.apply(&self.scope.catch_up(&now));
            }
        }
        assert_eq!(self.whole.hash(), now.hash(), "after patch {step}");
        if step % 2 == 0 {
            self.check_scope();
        }
        self.recorder.add(&now, &step.to_le_bytes());
        self.hashes.push(now.hash());
        self.last = Some(now);
    }

    /// It asks the whole follower, since asking the game would read from its store.
    fn check_scope(&self) {
        let loaded = |world: &World, cluster| {
            let mut ids = list!(u64, tv_entity_list(world.0, cluster, TV_ENTITY_LOADED));
            ids.sort_unstable();
            ids
        };
        let mut visible = Vec::new();
        for cluster in self.scope.clusters.iter().map(|name| CString::new(&**name).unwrap()) {
            assert_eq!(
                loaded(&self.partial, cluster.as_ptr()),
                loaded(&self.whole, cluster.as_ptr()),
                "{cluster:?}"
            );
            visible.extend(loaded(&self.whole, cluster.as_ptr()));
        }
        visible.sort_unstable();
        assert_eq!(loaded(&self.partial, null()), visible, "only the scope's entities are loaded");
        for (id, (left, top, width, height)) in &self.scope.areas {
            let is_inside = |x: i32, y: i32| {
                (0..i64::from(*width)).contains(&(i64::from(x) - i64::from(*left)))
                    && (0..i64::from(*height)).contains(&(i64::from(y) - i64::from(*top)))
            };
            let cells = |world: &World| {
                let mut floor = 0;
                (call!(tv_floor_find(world.0, s!(id), &mut floor)) == TV_OK)
                    .then(|| Vec::from_iter(list!(u64, tv_layer_list(floor)).into_iter().map(cells_of)))
            };
            let mut expected = cells(&self.whole);
            expected.iter_mut().flatten().for_each(|cells| cells.retain(|(x, y, _)| is_inside(*x, *y)));
            assert_eq!(cells(&self.partial), expected, "the area of floor {id}");
        }
    }

    /// Plays the recording forwards, backwards and in jumps.
    pub fn check_replay(&self) {
        if self.hashes.is_empty() {
            return;
        }
        let (replay, world) = (Replay::open_for(&self.whole, &self.recorder.save()), World::new());
        let steps = self.hashes.len().saturating_sub(Self::RECORDED_STEPS)..self.hashes.len();
        let jumps = (0..10).map(|jump| steps.start + jump * 37 % steps.len());
        for step in steps.clone().chain(steps.clone().rev()).chain(jumps) {
            assert_eq!(replay.seek(&world, step as u64), self.hashes[step], "step {step} of the replay");
            assert_eq!(list!(u8, tv_replay_get_data(replay.0, step as u64)), step.to_le_bytes());
        }
    }
}
