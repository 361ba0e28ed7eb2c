//! zstd at its best: contexts and buffers are made once, outside the timing.

use crate::measure::time;
use std::fmt;
use zstd_safe::{CCtx, CParameter, DCtx};

/// The library's own build leaves out the strategies of the middle levels, and zstd then quietly uses others.
pub fn has_every_level() -> bool {
    !option_env!("CFLAGS").unwrap_or_default().contains("ZSTD_EXCLUDE")
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub level: i32,
    pub long_matching: bool,
}

impl Setting {
    /// Long-distance matching helps on some tiles and harms on others, so each level is tried both ways.
    pub fn both_at(level: i32) -> [Self; 2] {
        [false, true].map(|long_matching| Self { level, long_matching })
    }

    /// A higher level is not always smaller.
    pub fn all() -> Vec<Self> {
        (1..=zstd_safe::max_c_level()).flat_map(Self::both_at).collect()
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "-{}{}", self.level, if self.long_matching { " --long" } else { "" })
    }
}

/// The winner among some settings.
pub struct Smallest<'a> {
    pub setting: Setting,
    pub packer: Packer<'a>,
    /// How long the winning setting took.
    pub seconds: f64,
}

pub fn smallest<'a>(settings: Vec<Setting>, packer_at: impl Fn(Setting) -> Packer<'a>) -> Smallest<'a> {
    let attempt = |setting| {
        let mut packer = packer_at(setting);
        Smallest { setting, seconds: packer.run(), packer }
    };
    settings.into_iter().map(attempt).min_by_key(|attempt| attempt.packer.frame.len()).unwrap()
}

pub struct Packer<'a> {
    context: CCtx<'a>,
    prefix: &'a [u8],
    source: &'a [u8],
    pub frame: Vec<u8>,
}

impl<'a> Packer<'a> {
    pub fn new(setting: Setting, source: &'a [u32]) -> Self {
        let (mut context, source) = (CCtx::create(), bytemuck::cast_slice(source));
        context.set_parameter(CParameter::CompressionLevel(setting.level)).unwrap();
        context.set_parameter(CParameter::EnableLongDistanceMatching(setting.long_matching)).unwrap();
        Self {
            context,
            prefix: &[],
            source,
            frame: Vec::with_capacity(zstd_safe::compress_bound(source.len())),
        }
    }

    /// As `--patch-from`: the old tiles are the prefix, and the window takes in both.
    pub fn patching(setting: Setting, old: &'a [u32], new: &'a [u32]) -> Self {
        let mut packer = Self { prefix: bytemuck::cast_slice(old), ..Self::new(setting, new) };
        let window = (size_of_val(old) + size_of_val(new)).ilog2() + 1;
        packer.context.set_parameter(CParameter::WindowLog(window.max(10))).unwrap();
        packer
    }

    pub fn run(&mut self) -> f64 {
        time(|| {
            self.context.ref_prefix(self.prefix).unwrap();
            self.context.compress2(&mut self.frame, self.source).unwrap()
        })
    }

    /// Compresses other tiles, which are no more than its own, and gives their size.
    pub fn pack(&mut self, tiles: &[u32]) -> usize {
        self.context.compress2(&mut self.frame, bytemuck::cast_slice(tiles)).unwrap()
    }

    /// A runner that decodes the frame of the last run.
    pub fn unpacker(&self) -> impl FnMut() -> f64 {
        let (mut context, mut tiles) = (DCtx::create(), self.source.to_vec());
        move || {
            time(|| {
                context.ref_prefix(self.prefix).unwrap();
                assert_eq!(context.decompress(&mut tiles[..], &self.frame), Ok(self.source.len()));
            })
        }
    }
}
