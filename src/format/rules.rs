//! The rules of an update record.

use super::bytes::{Input, Put};
use crate::base::error::{Result, error};
use crate::base::limits::Budget;
use crate::update::{Action, Rule, Update};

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
                out.put_u8(0);
                out.put_text(name);
            }
            Action::RenameLayer(name) => {
                out.put_u8(1);
                out.put_text(name);
            }
            Action::MoveLayer { from, to } => {
                out.put_u8(2);
                [*from, *to].into_iter().for_each(|z| out.put_signed(z));
            }
            Action::Shift { x, y, size } => {
                out.put_u8(if size.is_some() { 4 } else { 3 });
                [*x, *y].into_iter().for_each(|offset| out.put_signed(offset));
                size.iter()
                    .flat_map(|(width, height)| [*width, *height])
                    .for_each(|side| out.put_varint(side));
            }
            Action::Renumber { first, count, to } => {
                out.put_u8(5);
                [*first, *count, *to].into_iter().for_each(|number| out.put_varint(number));
            }
        }
    }
}

pub fn take_rules(input: &mut Input, budget: &mut Budget) -> Result<Update> {
    let mut update = Update::new(u64::from_le_bytes(input.array()?), u64::from_le_bytes(input.array()?));
    update.flip_mask = u32::from_le_bytes(input.array()?);
    update.rules = input
        .list(budget, |input, _| {
            let (floor, layer) = (input.optional_name()?, input.optional_name()?);
            let action = match input.u8()? {
                0 => Action::RenameFloor(input.name()?),
                1 => Action::RenameLayer(input.name()?),
                2 => Action::MoveLayer { from: input.signed()?, to: input.signed()? },
                3 => Action::Shift { x: input.signed()?, y: input.signed()?, size: None },
                4 => Action::Shift {
                    x: input.signed()?,
                    y: input.signed()?,
                    size: Some((input.varint()?, input.varint()?)),
                },
                5 => Action::Renumber { first: input.varint()?, count: input.varint()?, to: input.varint()? },
                action => return Err(error!(Damaged, "a rule has the unknown action {action}")),
            };
            Rule { floor, layer, action }.checked().map_err(|error| error!(Damaged, "{error}"))
        })?
        .into_iter()
        .collect();
    Ok(update)
}
