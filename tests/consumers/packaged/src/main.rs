use std::ptr::null;
use tilevault::*;

fn main() {
    let (mut world, mut save, mut length) = (0, [0; 256], 0);
    // SAFETY: every pointer is to a local of the right type and size, or NULL where that is allowed.
    unsafe {
        assert_eq!(tv_world_create(&mut world), TV_OK);
        assert_eq!(tv_world_save(world, TV_LEVEL_HIGH, null(), save.as_mut_ptr(), 256, &mut length), TV_OK);
    }
    assert!(save[..length].starts_with(b"TVLT"));
}
