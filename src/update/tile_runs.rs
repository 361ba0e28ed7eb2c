//! Renumbering rules as runs of tiles that do not overlap, so that a search finds a tile's rule.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(super) struct Renumber {
    pub first: u32,
    pub count: u32,
    /// 0 if the tiles are gone.
    pub new_first: u32,
}

/// The tiles from `start` to before `end`, for which `rule` is the first.
#[derive(Debug)]
struct Run {
    start: u64,
    end: u64,
    rule: Renumber,
}

#[derive(Debug)]
pub(super) struct TileRuns(Vec<Run>);

impl TileRuns {
    /// The first rule that holds a tile decides its new number.
    pub fn of(rules: Vec<Renumber>) -> Self {
        let mut runs = Vec::new();
        // The stretches that earlier rules hold, each from its start to its end. No two touch.
        let mut held: BTreeMap<u64, u64> = BTreeMap::new();
        for rule in rules {
            let (first, mut end) = (u64::from(rule.first), u64::from(rule.first) + u64::from(rule.count));
            let (mut joined_start, mut joined_end) = (first, end);
            while let Some((&its_start, &its_end)) =
                held.range(..=joined_end).next_back().filter(|(_, its_end)| **its_end >= first)
            {
                if its_end < end {
                    runs.push(Run { start: its_end, end, rule });
                }
                end = its_start;
                (joined_start, joined_end) = (joined_start.min(its_start), joined_end.max(its_end));
                held.remove(&its_start);
            }
            if first < end {
                runs.push(Run { start: first, end, rule });
            }
            held.insert(joined_start, joined_end);
        }
        runs.sort_by_key(|run| run.start);
        Self(runs)
    }

    pub fn rule_for(&self, tile: u32) -> Option<Renumber> {
        let tile = u64::from(tile);
        let run = self.0.get(self.0.partition_point(|run| run.end <= tile))?;
        (run.start <= tile).then_some(run.rule)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_rule_that_holds_a_tile_is_found() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let rule = |new_first| Renumber { first: random.u32(..50), count: random.u32(1..20), new_first };
            let rules: Vec<Renumber> = (0..8).map(rule).collect();
            let runs = TileRuns::of(rules.clone());
            for tile in 0..70 {
                let first = rules.iter().find(|rule| (rule.first..rule.first + rule.count).contains(&tile));
                assert_eq!(runs.rule_for(tile).map(|rule| rule.new_first), first.map(|rule| rule.new_first));
            }
        }
    }
}
