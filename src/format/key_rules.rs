//! The segment in which an update record says what became of objects, and where it is unsure.

use super::bytes::{Input, Put};
use crate::base::error::{Result, error};
use crate::base::limits::Budget;
use crate::update::{Doubt, RecordedObjects, Update};

/// About what one rule takes in memory, beside its keys.
const RULE_BYTES: usize = 128;

pub fn is_needed(update: &Update) -> bool {
    update.objects.is_some() || !update.keys.is_empty() || !update.doubts.is_empty()
}

pub fn put_key_rules(out: &mut Vec<u8>, update: &Update) {
    out.put_u8(update.objects.is_some().into());
    for RecordedObjects { digest, rest } in update.objects.into_iter().flatten() {
        out.put([digest, rest].map(u32::to_le_bytes).as_flattened());
    }
    out.put_count(update.keys.iter().len());
    let mut key_before = "";
    for (old, new) in update.keys.iter() {
        out.put_name_after(std::mem::replace(&mut key_before, old), old);
        out.put_u8(new.is_some().into());
        if let Some(new) = new {
            out.put_name_after(old, new);
        }
    }
    out.put_count(update.doubts.len());
    for Doubt { floor, layer, key, text } in &update.doubts {
        [floor, layer, key].into_iter().for_each(|name| out.put_optional_name(name));
        out.put_text(text);
    }
}

pub fn take_key_rules(input: &mut Input, update: &mut Update, budget: &mut Budget) -> Result {
    if input.boolean()? {
        let mut take = || -> Result<_> {
            let [digest, rest] = [input.array()?, input.array()?].map(u32::from_le_bytes);
            Ok(RecordedObjects { digest, rest })
        };
        update.objects = Some([take()?, take()?]);
    }
    let mut key_before = Vec::new();
    for _ in 0..input.count()? {
        budget.spend_bytes(RULE_BYTES)?;
        let old = input.name_after(&mut key_before, budget)?;
        let new = input.boolean()?.then(|| input.name_after(&mut key_before.clone(), budget)).transpose()?;
        update.keys.add(old, new).map_err(|error| error!(Damaged, "{error}"))?;
    }
    update.doubts = input.list(budget, |input, _| {
        Ok(Doubt {
            floor: input.optional_name()?,
            layer: input.optional_name()?,
            key: input.optional_name()?,
            text: input.text()?.into(),
        })
    })?;
    Ok(())
}
