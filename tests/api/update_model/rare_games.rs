//! Each of these games meets a case that is too rare for the usual run. A change to the generator needs new seeds.

fn play(seeds: &[u64]) {
    seeds.iter().for_each(|seed| super::Game::new(*seed).play());
}

#[test]
fn two_added_layers_that_a_guess_puts_on_one_floor_both_return() {
    play(&[22681, 24836, 73005]);
}

#[test]
fn a_part_does_not_revive_an_entity_that_was_destroyed_under_a_later_key() {
    play(&[23476, 29652]);
}

#[test]
fn a_cluster_follows_its_floor_though_its_part_is_loaded_after_a_rollback() {
    play(&[19562, 38278]);
}

#[test]
fn an_alias_from_a_guess_does_not_capture_a_later_link() {
    play(&[18045]);
}

#[test]
fn links_with_one_id_and_two_missing_targets_stay_apart() {
    play(&[61714]);
}

#[test]
fn a_conflict_that_was_settled_after_a_rollback_stays_settled() {
    play(&[21702, 21833, 85916]);
}

#[test]
fn a_reset_compares_with_the_floor_that_last_showed_the_edits() {
    play(&[44967, 54147, 71040]);
}
