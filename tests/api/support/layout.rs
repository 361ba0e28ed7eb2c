//! Described types and their values, written as short texts.

use super::*;

/// In the order of `TV_FIELD_*`, with the bytes of one element.
const KINDS: [&str; 14] =
    ["i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "bool", "entity", "text", "bytes"];
const SIZES: [usize; 14] = [1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 1, 8, 1, 1];

#[derive(Clone, Debug)]
pub struct PlainField {
    name: CString,
    old_name: Option<CString>,
    kind: u32,
    offset: usize,
    count: usize,
    default: String,
}

impl PlainField {
    fn element_size(&self) -> usize {
        SIZES[self.kind as usize - 1]
    }

    fn range(&self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.count * self.element_size()
    }

    fn write(&self, word: &str, value: &mut [u8]) {
        let room = &mut value[self.range()];
        if self.kind == TV_FIELD_TEXT {
            return room[..word.len()].copy_from_slice(word.as_bytes());
        }
        for (number, room) in word.split_terminator(',').zip(room.chunks_mut(self.element_size())) {
            let bits = match self.kind {
                TV_FIELD_F32 => number.parse::<f32>().unwrap().to_bits().into(),
                TV_FIELD_F64 => number.parse::<f64>().unwrap().to_bits(),
                _ => number.parse::<i128>().unwrap() as u64,
            };
            room.copy_from_slice(&bits.to_le_bytes()[..room.len()]);
        }
    }

    fn read(&self, value: &[u8]) -> String {
        let stored = &value[self.range()];
        if self.kind == TV_FIELD_TEXT {
            return String::from_utf8_lossy(stored).trim_end_matches('\0').into();
        }
        let number = |element: &[u8]| {
            let bits = element.iter().rev().fold(0, |bits, byte| bits << 8 | u64::from(*byte));
            let unused_bits = 64 - 8 * element.len();
            match self.kind {
                TV_FIELD_F32 => f32::from_bits(bits as u32).to_string(),
                TV_FIELD_F64 => f64::from_bits(bits).to_string(),
                TV_FIELD_I8..=TV_FIELD_I64 => ((bits << unused_bits) as i64 >> unused_bits).to_string(),
                _ => bits.to_string(),
            }
        };
        Vec::from_iter(stored.chunks(self.element_size()).map(number)).join(",")
    }
}

#[derive(Clone)]
pub struct Layout {
    fields: Vec<PlainField>,
    /// All but the key.
    pub info: tv_type_info,
}

/// Each word is a field, as `old>name:kind*count=default` with only name and kind required, or a number of bytes of
/// padding.
pub fn layout(words: &str) -> Layout {
    let (mut fields, mut offset) = (Vec::new(), 0);
    for word in words.split_whitespace() {
        let Some((names, rest)) = word.split_once(':') else {
            offset += word.parse::<usize>().unwrap();
            continue;
        };
        let (old_name, name) = names.split_once('>').map_or((None, names), |(old, new)| (Some(old), new));
        let (rest, default) = rest.split_once('=').unwrap_or((rest, ""));
        let (kind, count) = rest.split_once('*').unwrap_or((rest, "1"));
        let field = PlainField {
            name: CString::new(name).unwrap(),
            old_name: old_name.map(|name| CString::new(name).unwrap()),
            kind: 1 + KINDS.iter().position(|known| *known == kind).unwrap() as u32,
            offset,
            count: count.parse().unwrap(),
            default: default.into(),
        };
        offset = field.range().end;
        fields.push(field);
    }
    Layout { fields, info: tv_type_info { size: offset as u32, ..zeroed() } }
}

impl Layout {
    pub fn version(self, version: u32) -> Self {
        Self { info: tv_type_info { version, ..self.info }, ..self }
    }

    pub fn list(self) -> Self {
        Self { info: tv_type_info { shape: TV_SHAPE_LIST, ..self.info }, ..self }
    }

    /// One word for each field, for as many elements of a list as there are words.
    pub fn encode(&self, words: &str) -> Vec<u8> {
        let element = |words: &[&str]| {
            let mut value = vec![0; self.info.size as usize];
            self.fields.iter().zip(words).for_each(|(field, word)| field.write(word, &mut value));
            value
        };
        Vec::from_iter(words.split(' ')).chunks(self.fields.len()).flat_map(element).collect()
    }

    pub fn decode(&self, value: &[u8]) -> String {
        let elements = value.chunks(self.info.size as usize);
        Vec::from_iter(elements.flat_map(|value| self.fields.iter().map(|field| field.read(value)))).join(" ")
    }

    pub fn try_register(&self, world: &World, key: &str, out: &mut tv_type) -> tv_status {
        let field = |field: &PlainField| tv_field {
            name: field.name.as_ptr(),
            old_name: field.old_name.as_ref().map_or(null(), |name| name.as_ptr()),
            kind: field.kind,
            offset: field.offset as u32,
            count: if field.count == 1 { 0 } else { field.count as u32 },
            ..zeroed()
        };
        let (fields, key) = (Vec::from_iter(self.fields.iter().map(field)), CString::new(key).unwrap());
        let words = Vec::from_iter(self.fields.iter().map(|field| &*field.default)).join(" ");
        let defaults = (!words.trim().is_empty()).then(|| self.encode(&words));
        let defaults = defaults.as_ref().map_or(null(), |value| value.as_ptr().cast());
        let info = tv_type_info { key: key.as_ptr(), ..self.info };
        call!(tv_type_register_described(world.0, &info, fields.as_ptr(), fields.len(), defaults, out))
    }

    pub fn register(&self, world: &World, key: &str) -> Described {
        let mut handle = 0;
        ok!(self.try_register(world, key, &mut handle));
        Described { handle, layout: self.clone() }
    }
}

pub struct Described {
    pub handle: tv_type,
    pub layout: Layout,
}

impl Described {
    pub fn set(&self, entity: tv_entity, words: &str) {
        put(self.handle, entity, &self.layout.encode(words));
    }

    pub fn get(&self, entity: tv_entity) -> String {
        self.layout.decode(&value(self.handle, entity).expect("the entity lacks the component"))
    }
}
