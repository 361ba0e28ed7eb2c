//! The committed header is the one that the source gives.

use std::path::Path;

#[test]
fn the_header_is_not_stale() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/ffi/mod.rs"))
        .generate()
        .unwrap();
    let mut fresh = Vec::new();
    bindings.write(&mut fresh);
    let path = root.join("include/tilevault.h");
    if std::env::var_os("TILEVAULT_WRITE_HEADER").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == fresh, "include/tilevault.h is stale; run `make header`");
}
