//! Saving and loading a player's edits, beside zstd's patches and a save that is written by hand.

use crate::by_hand::ByHand;
use crate::measure::{geometric_mean, race};
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Bars, Goal, Report, Table, bytes, duration, figure};
use crate::saves::Played;
use crate::worlds::{Game, Play};
use crate::zstd::{Packer, Setting, smallest};
use tilevault::{TV_LEVEL_HIGH as HIGH, TV_LEVEL_LOW as LOW};

fn plays(games: &[Game]) -> impl Iterator<Item = (&Game, &Play)> {
    games.iter().flat_map(|game| game.plays.iter().map(move |play| (game, play)))
}

/// The edited layers end to end, as shipped and as played.
fn before_and_after(game: &Game, play: &Play) -> [Vec<u32>; 2] {
    let old = play.edited.keys().flat_map(|index| &game.layers[*index].tiles);
    [old.copied().collect(), play.edited.values().flatten().copied().collect()]
}

fn changed_row_bytes(game: &Game, play: &Play) -> usize {
    let rows = play.edited.iter().flat_map(|(index, tiles)| {
        let layer = &game.layers[*index];
        layer.tiles.chunks(layer.width as usize).zip(tiles.chunks(layer.width as usize))
    });
    rows.filter(|(old, new)| old != new).map(|(row, _)| size_of_val(row)).sum()
}

/// Reports a ratio's mean over the real edit lists and over the generated ones, and its worst case.
fn report_ratios(report: &mut Report, games: &[Game], what: &str, ratios: &[f64], goals: [Option<Goal>; 2]) {
    if let Some(goal) = goals[0] {
        for (is_generated, lists) in [(false, "real"), (true, "generated")] {
            let chosen =
                plays(games).zip(ratios).filter(|((_, play), _)| play.is_generated() == is_generated);
            let chosen = Vec::from_iter(chosen.map(|(_, ratio)| *ratio));
            report.target(&format!("{what}, mean of the {lists} lists"), goal, geometric_mean(&chosen));
        }
    }
    if let Some(goal) = goals[1] {
        report.target(&format!("{what}, worst"), goal, goal.worst_of(ratios));
    }
}

pub fn sizes(games: &[Game], report: &mut Report) {
    let mut table = Table::new(
        "Bytes of a save",
        "Edits | Changed rows | By hand | zstd -3 patch | With --long | Smallest patch | Its setting | LOW | HIGH | \
         HIGH to smallest",
    );
    let mut ratios = Vec::new();
    for (game, play) in plays(games) {
        let [old, new] = before_and_after(game, play);
        let size_at =
            |setting| smallest(vec![setting], |at| Packer::patching(at, &old, &new)).packer.frame.len();
        let [plain, long] = Setting::both_at(3).map(size_at);
        let best = smallest(Setting::all(), |setting| Packer::patching(setting, &old, &new));
        let (played, mut by_hand) = (Played::new(game, play), ByHand::new(game, play));
        by_hand.save();
        let [low, high] = [LOW, HIGH].map(|level| played.save(level).len());
        let ratio = high as f64 / best.packer.frame.len() as f64;
        let peers = [changed_row_bytes(game, play), by_hand.size, plain, long, best.packer.frame.len()];
        let ours = [best.setting.to_string(), bytes(low), bytes(high), figure(ratio)];
        table.row(&play.name, peers.map(bytes).into_iter().chain(ours));
        Bars::of(report, &play.name).high_size = ratio;
        ratios.push(ratio);
    }
    let what = "HIGH size to zstd's smallest patch";
    report.target(&format!("{what}, mean of all lists"), AtMost(0.65), geometric_mean(&ratios));
    report_ratios(report, games, what, &ratios, [Some(AtMost(0.65)), Some(AtMost(1.0))]);
    report.add(table);
}

pub fn times(games: &[Game], report: &mut Report) {
    let mut saves = Table::new("Time to save", "Edits | zstd -3 patching | By hand | LOW | HIGH");
    let mut loads = Table::new(
        "Time to load",
        "Edits | zstd decoding | By hand | LOW | LOW, and a read of each edited layer | HIGH",
    );
    let mut ratios = [const { Vec::new() }; 7];
    for (game, play) in plays(games) {
        let [old, new] = before_and_after(game, play);
        let (played, mut by_hand) = (Played::new(game, play), ByHand::new(game, play));
        let [mut plain, mut long] = Setting::both_at(3).map(|setting| Packer::patching(setting, &old, &new));
        let [plain_patching, long_patching, hand_save, low_save, high_save] = race([
            &mut || plain.run(),
            &mut || long.run(),
            &mut || by_hand.save(),
            &mut played.saver(LOW),
            &mut played.saver(HIGH),
        ]);
        let [plain_decoding, long_decoding, hand_load, low_load, touching_load, high_load] = race([
            &mut plain.unpacker(),
            &mut long.unpacker(),
            &mut by_hand.loader(),
            &mut played.loader(LOW),
            &mut played.touching_loader(LOW),
            &mut played.loader(HIGH),
        ]);
        let (patching, decoding) = (plain_patching.min(long_patching), plain_decoding.min(long_decoding));
        saves.row(&play.name, [patching, hand_save, low_save, high_save].map(duration));
        loads.row(&play.name, [decoding, hand_load, low_load, touching_load, high_load].map(duration));
        let speeds = [
            patching / low_save,
            decoding / low_load,
            hand_save / low_save,
            hand_load / low_load,
            decoding / touching_load,
            hand_load / touching_load,
            patching / high_save,
        ];
        ratios.iter_mut().zip(speeds).for_each(|(ratios, speed)| ratios.push(speed));
        let bars = Bars::of(report, &play.name);
        (bars.low_save_speed, bars.low_load_speed) = (patching / low_save, decoding / touching_load);
    }
    let goals = [
        ("LOW save speed to zstd -3 patching", [Some(15.0), Some(8.0)]),
        ("LOW load speed to decoding that patch", [Some(1.5), Some(1.0)]),
        ("LOW save speed to the save by hand", [Some(1.0), Some(1.0)]),
        ("LOW load speed to the load by hand", [Some(1.0), Some(1.0)]),
        ("The same with each edited layer read, to decoding the patch", [Some(1.0), None]),
        ("The same with each edited layer read, to the load by hand", [Some(1.0), None]),
        ("HIGH save speed to zstd -3 patching", [Some(1.0), None]),
    ];
    for ((what, goals), ratios) in goals.into_iter().zip(ratios) {
        report_ratios(report, games, what, &ratios, goals.map(|goal| goal.map(AtLeast)));
    }
    report.add(saves);
    report.add(loads);
}
