//! zstd at its best: contexts and buffers are made once, outside the timing.

use crate::measure::time;
use zstd_safe::{CCtx, CParameter, DCtx};

pub struct Packer<'a> {
    context: CCtx<'a>,
    prefix: &'a [u8],
    source: &'a [u8],
    pub frame: Vec<u8>,
}

impl<'a> Packer<'a> {
    pub fn new(level: i32, source: &'a [u32]) -> Self {
        let (mut context, source) = (CCtx::create(), bytemuck::cast_slice(source));
        context.set_parameter(CParameter::CompressionLevel(level)).unwrap();
        Self {
            context,
            prefix: &[],
            source,
            frame: Vec::with_capacity(zstd_safe::compress_bound(source.len())),
        }
    }

    /// As `--patch-from`: the old tiles are the prefix, and the window takes in both.
    pub fn patching(level: i32, old: &'a [u32], new: &'a [u32]) -> Self {
        let mut packer = Self { prefix: bytemuck::cast_slice(old), ..Self::new(level, new) };
        let window = (size_of_val(old) + size_of_val(new)).ilog2() + 1;
        packer.context.set_parameter(CParameter::WindowLog(window.max(10))).unwrap();
        packer
    }

    pub fn with_long_matching(mut self) -> Self {
        self.context.set_parameter(CParameter::EnableLongDistanceMatching(true)).unwrap();
        self
    }

    pub fn run(&mut self) -> f64 {
        time(|| {
            self.context.ref_prefix(self.prefix).unwrap();
            self.context.compress2(&mut self.frame, self.source).unwrap()
        })
    }

    pub fn size(mut self) -> usize {
        self.run();
        self.frame.len()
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
