//! Stops the build, on any target, if a struct's first size is not what C's `sizeof` gave in that release.

use super::args::Growing;
use super::*;

struct Sizes {
    bits_64: usize,
    bits_32: usize,
    /// For the 32-bit targets that align `uint64_t` to four bytes, such as x86 Linux.
    packed_32: usize,
}

const fn has_first_size<T: Growing>(sizes: Sizes) -> bool {
    let released = match (usize::BITS, align_of::<u64>()) {
        (64, _) => sizes.bits_64,
        (_, 8) => sizes.bits_32,
        _ => sizes.packed_32,
    };
    T::FIRST_SIZE == released
}

const _: () = {
    assert!(has_first_size::<tv_tileset>(Sizes { bits_64: 24, bits_32: 20, packed_32: 20 }));
    assert!(has_first_size::<tv_change>(Sizes { bits_64: 40, bits_32: 32, packed_32: 32 }));
    assert!(has_first_size::<tv_details>(Sizes { bits_64: 80, bits_32: 48, packed_32: 48 }));
    assert!(has_first_size::<tv_save_options_v1_1>(Sizes { bits_64: 104, bits_32: 60, packed_32: 60 }));
    assert!(has_first_size::<tv_load_options>(Sizes { bits_64: 56, bits_32: 48, packed_32: 48 }));
    assert!(has_first_size::<tv_note>(Sizes { bits_64: 56, bits_32: 40, packed_32: 40 }));
    assert!(has_first_size::<tv_conflict>(Sizes { bits_64: 40, bits_32: 32, packed_32: 32 }));
    assert!(has_first_size::<tv_save_info_v1_1>(Sizes { bits_64: 56, bits_32: 48, packed_32: 44 }));
    assert!(has_first_size::<tv_section_info>(Sizes { bits_64: 56, bits_32: 32, packed_32: 32 }));
    assert!(has_first_size::<tv_hook_info>(Sizes { bits_64: 40, bits_32: 40, packed_32: 36 }));
    assert!(has_first_size::<tv_type_info>(Sizes { bits_64: 64, bits_32: 40, packed_32: 40 }));
    assert!(has_first_size::<tv_object>(Sizes { bits_64: 56, bits_32: 56, packed_32: 52 }));
    assert!(has_first_size::<tv_field>(Sizes { bits_64: 40, bits_32: 28, packed_32: 28 }));
    assert!(has_first_size::<tv_store_options>(Sizes { bits_64: 24, bits_32: 16, packed_32: 16 }));
    assert!(has_first_size::<tv_store_engine>(Sizes { bits_64: 80, bits_32: 40, packed_32: 40 }));
    assert!(has_first_size::<tv_area>(Sizes { bits_64: 32, bits_32: 24, packed_32: 24 }));
    assert!(has_first_size::<tv_replay_info>(Sizes { bits_64: 56, bits_32: 56, packed_32: 52 }));
    assert!(has_first_size::<tv_picture>(Sizes { bits_64: 40, bits_32: 36, packed_32: 36 }));
};
