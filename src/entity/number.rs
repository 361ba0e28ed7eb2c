//! The numbers in fields, apart from the kind that holds them.

use super::FieldKind;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(i128),
    Float(f64),
}

impl FieldKind {
    pub(super) fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// The whole numbers that it holds without a gap, or `None` if it holds no number.
    pub(super) fn whole_numbers(self) -> Option<RangeInclusive<i128>> {
        let bits = 8 * self.size() as u32;
        match self {
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => Some(-1 << (bits - 1)..=(1 << (bits - 1)) - 1),
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => Some(0..=(1 << bits) - 1),
            Self::F32 => Some(-1 << f32::MANTISSA_DIGITS..=1 << f32::MANTISSA_DIGITS),
            Self::F64 => Some(-1 << f64::MANTISSA_DIGITS..=1 << f64::MANTISSA_DIGITS),
            Self::Bool => Some(0..=1),
            Self::Entity | Self::Text | Self::Bytes => None,
        }
    }
}

impl Number {
    /// Reads one element. Those of the kinds that hold no number read as unsigned.
    pub fn read(kind: FieldKind, element: &[u8]) -> Self {
        let mut bytes = [0; size_of::<u64>()];
        bytes[..element.len()].copy_from_slice(element);
        let bits = u64::from_le_bytes(bytes);
        let unused_bits = u64::BITS - 8 * element.len() as u32;
        match kind {
            FieldKind::F32 => Self::Float(f32::from_bits(bits as u32).into()),
            FieldKind::F64 => Self::Float(f64::from_bits(bits)),
            FieldKind::Bool => Self::Whole((bits != 0).into()),
            FieldKind::I8 | FieldKind::I16 | FieldKind::I32 | FieldKind::I64 => {
                Self::Whole(((bits << unused_bits) as i64 >> unused_bits).into())
            }
            _ => Self::Whole(bits.into()),
        }
    }

    /// Writes one element, or gives `None` if the number does not fit. Only a float is ever rounded, to a shorter one.
    pub fn write(self, kind: FieldKind, element: &mut [u8]) -> Option<()> {
        let bits = match (self, kind) {
            // A NaN's bits after a conversion depend on the CPU, and saves must not.
            (Self::Float(float), FieldKind::F32) if float.is_nan() => 0x7fc0_0000,
            (Self::Float(float), FieldKind::F64) if float.is_nan() => 0x7ff8 << 48,
            (Self::Float(float), FieldKind::F32) => {
                let short = float as f32;
                (short.is_finite() == float.is_finite()).then_some(short.to_bits())?.into()
            }
            (Self::Float(float), FieldKind::F64) => float.to_bits(),
            (Self::Float(float), _) => {
                return Self::Whole((float.fract() == 0.0).then_some(float as i128)?).write(kind, element);
            }
            (Self::Whole(whole), FieldKind::F32) => {
                (whole as f32 as i128 == whole).then_some((whole as f32).to_bits())?.into()
            }
            (Self::Whole(whole), FieldKind::F64) => {
                (whole as f64 as i128 == whole).then_some((whole as f64).to_bits())?
            }
            (Self::Whole(whole), _) => kind.whole_numbers()?.contains(&whole).then_some(whole as u64)?,
        };
        element.copy_from_slice(&bits.to_le_bytes()[..element.len()]);
        Some(())
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Whole(whole) => write!(out, "{whole}"),
            Self::Float(float) => write!(out, "{float:?}"),
        }
    }
}
