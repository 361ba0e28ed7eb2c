//! A world larger than memory in a SQLite store, beside one row for each region.

use crate::api::{check, get};
use crate::generated::{Explorer, SIDE, corner, generate};
use crate::measure::time;
use crate::region_rows::RegionRows;
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration};
use std::ffi::CString;
use std::fs;
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use tilevault::*;

const REGIONS: usize = 40_000;
const BETWEEN_SAVES: usize = 500;
const EDITED_CELLS: usize = 800;
/// The terrain repeats after this many regions, since generating it is not what is measured.
const KINDS_OF_TERRAIN: usize = 4999;

struct Store(u64);

impl Store {
    fn open(path: &Path) -> Self {
        let path = CString::new(path.to_str().unwrap()).unwrap();
        Self(get(|out| unsafe { tv_store_open(path.as_ptr(), null(), out) }))
    }

    fn save(&self, explorer: &Explorer, level: u32, name: &str) {
        let name = CString::new(name).unwrap();
        check(unsafe { tv_world_save_store(explorer.world.0, level, null(), self.0, name.as_ptr()) });
    }

    fn reclaim(&self) {
        while !get::<bool>(|out| unsafe { tv_store_reclaim(self.0, 4096, out) }) {}
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        check(tv_store_close(self.0));
    }
}

/// The regions as they are generated, and as they are with a house of 800 cells.
struct Land(Vec<Vec<u32>>);

impl Land {
    fn terrain(&self, region: usize) -> &[u32] {
        &self.0[region % KINDS_OF_TERRAIN]
    }

    /// Rooms of several sizes, with a floor each and some furniture.
    fn built(&self, region: usize) -> Vec<u32> {
        let (mut tiles, mut random) =
            (self.terrain(region).to_vec(), fastrand::Rng::with_seed(region as u64));
        let (across, down, floor) = (random.usize(5..12), random.usize(5..12), random.u32(50..60));
        for (cell, tile) in tiles[..EDITED_CELLS].iter_mut().enumerate() {
            let is_wall =
                (cell % SIDE as usize).is_multiple_of(across) || (cell / SIDE as usize).is_multiple_of(down);
            *tile = match random.u32(..20) {
                0 => random.u32(100..140),
                _ if is_wall => 40,
                _ => floor,
            };
        }
        tiles
    }

    /// Builds in one of `every` regions. It gives the most bytes of heap that there were.
    fn walk(&self, explorer: &Explorer, store: &Store, level: u32, regions: usize, every: usize) -> usize {
        let (start, mut most) = (heap(), 0);
        for first in (0..regions).step_by(BETWEEN_SAVES) {
            for region in first..first + BETWEEN_SAVES {
                explorer.supply(region, self.terrain(region));
                if is_edited(region, every) {
                    explorer.write(region, &self.built(region));
                }
            }
            most = most.max(heap());
            store.save(explorer, level, "auto");
            most = most.max(heap());
            (first..first + BETWEEN_SAVES).for_each(|region| explorer.evict(region));
        }
        most.saturating_sub(start)
    }

    /// The same walk for the peer. With `keeps_all`, it stores the regions with no edit too.
    fn walk_peer(&self, path: &Path, regions: usize, every: usize, keeps_all: bool) {
        let mut peer = RegionRows::open(path);
        for first in (0..regions).step_by(BETWEEN_SAVES) {
            let kept = (first..first + BETWEEN_SAVES).filter(|region| keeps_all || is_edited(*region, every));
            let tiles_of = |region| {
                if is_edited(region, every) { self.built(region) } else { self.terrain(region).to_vec() }
            };
            let dirty = Vec::from_iter(kept.map(|region| (region, tiles_of(region))));
            peer.save(dirty.iter().map(|(region, tiles)| (*region, &tiles[..])));
        }
    }
}

/// The edited regions are scattered, so that few share a page.
fn is_edited(region: usize, every: usize) -> bool {
    region % every == fastrand::Rng::with_seed((region / every) as u64).usize(..every)
}

/// With what SQLite has allocated.
fn heap() -> usize {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let info = unsafe { libc::mallinfo2() };
        info.uordblks + info.hblkhd
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    crate::measure::allocated()
}

/// What the process has handed to the system, where the system tells.
fn bytes_written() -> usize {
    let counts = fs::read_to_string("/proc/self/io").unwrap_or_default();
    counts.lines().find_map(|line| line.strip_prefix("wchar: ")?.parse().ok()).unwrap_or(0)
}

fn size_of_file(path: &Path) -> usize {
    fs::metadata(path).unwrap().len() as usize
}

pub fn stores(report: &mut Report) {
    // The system's own folder for such files may be in memory, where nothing is synced.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let land = Land((0..KINDS_OF_TERRAIN).map(generate).collect());
    autosaves(&land, folder.path(), report);
    files(&land, folder.path(), report);
}

/// Each timing follows a few edits in each of three regions near the player.
fn edited_regions(regions: usize, round: usize) -> [usize; 3] {
    [1, 4, 205].map(|back| regions - back - round % 40 * 2)
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn autosaves(land: &Land, folder: &Path, report: &mut Report) {
    const ROUNDS: usize = 101;
    let sizes = [REGIONS, 10 * REGIONS];
    let paths = sizes.map(|regions| folder.join(format!("walk-{regions}")));
    let mut heaps = Vec::new();
    let worlds = [0, 1].map(|case| {
        let (explorer, store) = (Explorer::new(Some(TV_KEEP_EDITS)), Store::open(&paths[case]));
        heaps.push(land.walk(&explorer, &store, TV_LEVEL_LOW, sizes[case], 1));
        (explorer, store)
    });
    let peer_path = folder.join("walk-peer");
    land.walk_peer(&peer_path, REGIONS, 1, false);
    let mut peer = RegionRows::open(&peer_path);

    // Syncing takes very different times, so these take turns, and the median counts.
    let (mut seconds, mut written) = ([const { Vec::new() }; 3], [const { Vec::new() }; 3]);
    for round in 0..ROUNDS {
        let mut measure = |case: usize, save: &mut dyn FnMut()| {
            let before = bytes_written();
            seconds[case].push(time(save));
            written[case].push((bytes_written() - before) as f64);
        };
        let dirty_in = |regions| {
            edited_regions(regions, round).map(|region| {
                let mut tiles = land.built(region);
                tiles[round..][..4].fill(200 + round as u32);
                (region, tiles)
            })
        };
        for (case, (explorer, store)) in worlds.iter().enumerate() {
            for (region, tiles) in dirty_in(sizes[case]) {
                explorer.supply(region, land.terrain(region));
                explorer.write(region, &tiles);
            }
            measure(case, &mut || store.save(explorer, TV_LEVEL_LOW, "auto"));
        }
        let dirty = dirty_in(REGIONS);
        measure(2, &mut || peer.save(dirty.iter().map(|(region, tiles)| (*region, &tiles[..]))));
    }
    drop((worlds, peer));

    let mut starts = [const { Vec::new() }; 3];
    for _ in 0..21 {
        (0..2).for_each(|case| starts[case].push(start(land, &paths[case], sizes[case] - 1)));
        let (mut tiles, mut opened) = (land.built(0), None);
        starts[2].push(time(|| opened.insert(RegionRows::open(&peer_path)).load(REGIONS - 1, &mut tiles)));
    }
    let [seconds, written, starts] = [seconds, written, starts].map(|cases| cases.map(median));
    let mut table = Table::new(
        "A walk that edits 800 cells of each region",
        "Store | Most heap | Autosave | Bytes written | Start",
    );
    for (case, name) in
        ["40,000 regions", "400,000 regions", "A row for each of 40,000 regions"].into_iter().enumerate()
    {
        let heap = heaps.get(case).map_or(String::new(), |heap| bytes(*heap));
        table.row(
            name,
            [heap, duration(seconds[case]), bytes(written[case] as usize), duration(starts[case])],
        );
    }
    report.target("MB of heap for a walk through 40,000 regions", AtMost(32.0), heaps[0] as f64 / 1e6);
    report.target("KB that an autosave writes", AtMost(256.0), written[0] / 1e3);
    report.target("Autosave time to a row for each region", AtMost(2.0), seconds[0] / seconds[2]);
    report.target("Autosave time in ten times the world", AtMost(1.5), seconds[1] / seconds[0]);
    report.target("Time to start in ten times the world", AtMost(1.5), starts[1] / starts[0]);
    report.add(table);
}

/// The time to open the store, load the save, and show the region where the player stands.
fn start(land: &Land, path: &Path, region: usize) -> f64 {
    let (explorer, mut opened) = (Explorer::new(Some(TV_KEEP_EDITS)), None);
    let (x, y) = corner(region);
    let mut tile = 0;
    let seconds = time(|| {
        let store = opened.insert(Store::open(path));
        check(unsafe {
            tv_world_load_store(explorer.world.0, store.0, c"auto".as_ptr(), null(), null_mut())
        });
        explorer.supply(region, land.terrain(region));
        tile = get(|out| unsafe { tv_layer_get(explorer.layer, x, y + 20, out) });
    });
    assert_eq!(tile, land.built(region)[20 * SIDE as usize]);
    seconds
}

fn files(land: &Land, folder: &Path, report: &mut Report) {
    let mut table = Table::new("The file for 40,000 explored regions", "Store | Bytes of its file");
    let mut measure = |name: &str, fill: &dyn Fn(&Path)| {
        let path: PathBuf = folder.join(name.replace(' ', "-"));
        fill(&path);
        table.row(name, [bytes(size_of_file(&path))]);
        size_of_file(&path) as f64
    };
    let all = measure("A row for each explored region", &|path| land.walk_peer(path, REGIONS, 100, true));
    let edited = measure("A row for each edited region, 1% of them", &|path| {
        land.walk_peer(path, REGIONS, 100, false)
    });
    let walk = |path: &Path, level, every, more_saves: usize| {
        let (explorer, store) = (Explorer::new(Some(TV_KEEP_EDITS)), Store::open(path));
        land.walk(&explorer, &store, level, REGIONS, every);
        for save in 0..more_saves {
            let region = (save * 2000..).find(|region| is_edited(*region, every)).unwrap();
            explorer.supply(region, land.terrain(region));
            let (x, y) = corner(region);
            check(tv_layer_fill(explorer.layer, x + 3, y + 3, 4, 1, 200));
            store.save(&explorer, level, &format!("auto {save}"));
        }
        store.reclaim();
    };
    measure("One save of that at LOW", &|path| walk(path, TV_LEVEL_LOW, 100, 0));
    let one = measure("One save of that at HIGH", &|path| walk(path, TV_LEVEL_HIGH, 100, 0));
    let twenty = measure("Twenty such saves", &|path| walk(path, TV_LEVEL_HIGH, 100, 19));
    let one_large =
        measure("One save at HIGH with all regions edited", &|path| walk(path, TV_LEVEL_HIGH, 1, 0));
    let twenty_large = measure("Twenty of those", &|path| walk(path, TV_LEVEL_HIGH, 1, 19));
    report.target("A store's file to a row for each explored region", AtMost(0.1), one / all);
    report.target("A store's file to a row for each edited region", AtMost(1.0), one / edited);
    report.target("Twenty saves to one, with 1% of the regions edited", AtMost(1.2), twenty / one);
    report.target("Twenty saves to one, with all edited", AtMost(1.2), twenty_large / one_large);
    report.add(table);
}
