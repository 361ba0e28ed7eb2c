//! The rules of an update record.

use super::bytes::{Input, Put};
use crate::base::error::{Result, error};
use crate::base::limits::Budget;
use crate::update::{Action, Rule, Update};

// The format's numbers for the actions.
const RENAME_FLOOR: u8 = 0;
const RENAME_LAYER: u8 = 1;
const MOVE_LAYER: u8 = 2;
const SHIFT: u8 = 3;
const SHIFT_WITH_SIZE: u8 = 4;
const RENUMBER: u8 = 5;

pub fn put_rules(out: &mut Vec<u8>, update: &Update) {
    out.put(&update.from.to_le_bytes());
    out.put(&update.to.to_le_bytes());
    out.put(&update.flip_mask.to_le_bytes());
    out.put_count(update.rules.len());
    for rule in update.rules.iter() {
        out.put_optional_name(&rule.floor);
        out.put_optional_name(&rule.layer);
        match &rule.action {
            Action::RenameFloor(name) => {
                out.put_u8(RENAME_FLOOR);
                out.put_text(name);
            }
            Action::RenameLayer(name) => {
                out.put_u8(RENAME_LAYER);
                out.put_text(name);
            }
            Action::MoveLayer { from, to } => {
                out.put_u8(MOVE_LAYER);
                for z in [*from, *to] {
                    out.put_signed(z);
                }
            }
            Action::Shift { x, y, size } => {
                out.put_u8(if size.is_some() { SHIFT_WITH_SIZE } else { SHIFT });
                for offset in [*x, *y] {
                    out.put_signed(offset);
                }
                if let Some((width, height)) = size {
                    out.put_varint(*width);
                    out.put_varint(*height);
                }
            }
            Action::Renumber { first, count, to } => {
                out.put_u8(RENUMBER);
                for number in [*first, *count, *to] {
                    out.put_varint(number);
                }
            }
        }
    }
}

pub fn take_rules(input: &mut Input, budget: &mut Budget) -> Result<Update> {
    let mut update = Update::new(u64::from_le_bytes(input.array()?), u64::from_le_bytes(input.array()?));
    update.flip_mask = u32::from_le_bytes(input.array()?);
    update.rules = input
        .list(budget, |input, _| {
            let floor = input.optional_name()?;
            let layer = input.optional_name()?;
            let action = match input.u8()? {
                RENAME_FLOOR => Action::RenameFloor(input.name()?),
                RENAME_LAYER => Action::RenameLayer(input.name()?),
                MOVE_LAYER => Action::MoveLayer { from: input.signed()?, to: input.signed()? },
                SHIFT => Action::Shift { x: input.signed()?, y: input.signed()?, size: None },
                SHIFT_WITH_SIZE => Action::Shift {
                    x: input.signed()?,
                    y: input.signed()?,
                    size: Some((input.varint()?, input.varint()?)),
                },
                RENUMBER => {
                    Action::Renumber { first: input.varint()?, count: input.varint()?, to: input.varint()? }
                }
                action => return Err(error!(Damaged, "a rule has the unknown action {action}")),
            };
            Rule { floor, layer, action }.checked().map_err(|error| error!(Damaged, "{error}"))
        })?
        .into_iter()
        .collect();
    Ok(update)
}
