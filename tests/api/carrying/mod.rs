//! The rule of updates, case by case: the player's last edit to a thing holds in every release that has it.
//! `update_model` plays random games against the same rule.

mod covered;
mod keys;
mod made;
mod parts;
mod rollbacks;
mod stranded;
