//! Builds the description of a map, which docs/maps.md sets out.

use serde_json::Value as Json;
use tilevault::Value;

use super::model::{Properties, Property};

pub const WHITE: i64 = 0xFFFF_FFFF;

/// The properties of one map, layer, tileset or tile.
#[derive(Clone, Default)]
pub struct Info(pub tilevault::Properties);

impl Info {
    /// Starts from the author's own properties.
    pub fn of(properties: Properties) -> Self {
        Self(properties.into_iter().map(|(name, property)| (name.into(), value(property))).collect())
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        self.0.insert(name.into(), value.into());
        self
    }

    pub fn set_some(&mut self, name: &str, value: Option<impl Into<Value>>) -> &mut Self {
        self.0.extend(value.map(|value| (name.into(), value.into())));
        self
    }

    /// Sets `NAME.x` and `NAME.y`.
    pub fn set_pair<T: Into<Value>>(&mut self, name: &str, [x, y]: [T; 2]) -> &mut Self {
        self.set(&format!("{name}.x"), x).set(&format!("{name}.y"), y)
    }

    pub fn set_list<'a>(&mut self, name: &str, items: impl IntoIterator<Item = &'a str>) -> &mut Self {
        let mut count = 0;
        for item in items {
            self.set(&format!("{name}.{count}"), item);
            count += 1;
        }
        self.set(&format!("{name}.count"), count)
    }

    /// Sets what every layer has.
    pub fn set_look(&mut self, kind: &str, name: &str, look: Look) -> &mut Self {
        self.set("@kind", kind)
            .set("@name", name)
            .set("@visible", look.visible)
            .set("@opacity", look.opacity);
        self.set("@tint", look.tint).set_pair("@offset", look.offset).set_pair("@parallax", look.parallax)
    }
}

/// How a layer or a group is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub visible: bool,
    pub opacity: f64,
    pub tint: i64,
    pub offset: [f64; 2],
    pub parallax: [f64; 2],
}

impl Look {
    pub const PLAIN: Self =
        Self { visible: true, opacity: 1.0, tint: WHITE, offset: [0.0; 2], parallax: [1.0; 2] };

    pub fn within(self, group: Self) -> Self {
        let channel =
            |shift: u32| (((self.tint >> shift & 255) * (group.tint >> shift & 255) + 127) / 255) << shift;
        Self {
            visible: self.visible && group.visible,
            opacity: self.opacity * group.opacity,
            tint: [0, 8, 16, 24].map(channel).iter().sum(),
            offset: [0, 1].map(|axis| self.offset[axis] + group.offset[axis]),
            parallax: [0, 1].map(|axis| self.parallax[axis] * group.parallax[axis]),
        }
    }
}

pub fn value(property: Property) -> Value {
    match property {
        Property::Int(number) => Value::Int(number),
        Property::Float(number) => Value::Float(number),
        Property::Bool(flag) => Value::Bool(flag),
        Property::String(text) | Property::Reference(text) => Value::String(text.into()),
    }
}

// These read a setting, which XML gives as text. One that makes no sense counts as absent, as in the editors.

pub fn float(setting: &Json) -> Option<f64> {
    setting.as_f64().or_else(|| setting.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
}

pub fn whole(setting: &Json) -> Option<i64> {
    float(setting).map(|number| number as i64)
}

pub fn flag(setting: &Json) -> Option<bool> {
    setting.as_bool().or_else(|| whole(setting).map(|number| number != 0))
}

pub fn text(setting: &Json) -> Option<&str> {
    setting.as_str().filter(|text| !text.is_empty())
}

pub fn colour(setting: &Json) -> Option<i64> {
    let digits = setting.as_str()?.trim_start_matches('#');
    let number = i64::from(u32::from_str_radix(digits, 16).ok()?);
    Some(if digits.len() <= 6 { number | 0xFF00_0000 } else { number })
}

pub fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}
