//! The header: that it follows from the source, compiles, and keeps every promise that a release made.

mod banners;
mod grown;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn is_writing() -> bool {
    env::var_os("TILEVAULT_WRITE_HEADER").is_some()
}

fn generated() -> String {
    let config = cbindgen::Config::from_file(path("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(path("src/ffi/mod.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    banners::regroup(&grown::join(&String::from_utf8(header).unwrap()), &path("src/ffi"))
}

/// A line for each constant, type and function, and for each field with its place in its struct.
fn promises(header: &str) -> BTreeSet<String> {
    let (mut promises, mut statement, mut inside) = (BTreeSet::new(), String::new(), None);
    for line in header.lines().map(|line| line.split("//").next().unwrap().trim()) {
        if line.starts_with("#define TV_") && !line.starts_with("#define TV_VERSION ") {
            promises.insert(line.to_owned());
        } else if let Some(name) =
            line.strip_prefix("typedef struct ").and_then(|rest| rest.strip_suffix(" {"))
        {
            inside = Some((name, 0..));
        } else if line.starts_with('}') {
            inside = None;
        } else if let Some((name, places)) = inside.as_mut().filter(|_| !line.is_empty()) {
            promises.insert(format!("field {name} {:02}: {line}", places.next().unwrap()));
        } else if line.ends_with(',') {
            statement += &format!("{line} ");
        } else if line.ends_with(';') {
            promises.insert(std::mem::take(&mut statement) + line);
        }
    }
    promises
}

fn functions() -> BTreeSet<String> {
    let prototypes =
        promises(&read("include/tilevault.h")).into_iter().filter(|line| !line.starts_with("typedef"));
    prototypes
        .filter_map(|line| Some(line.split_once('(')?.0.rsplit([' ', '*']).next()?.to_owned()))
        .collect()
}

#[test]
fn the_header_is_not_stale() {
    if is_writing() {
        fs::write(path("include/tilevault.h"), generated()).unwrap();
    }
    assert!(read("include/tilevault.h") == generated(), "include/tilevault.h is stale; run `make header`");
}

#[test]
fn nothing_recorded_is_removed_or_changed() {
    let (current, recorded) =
        (promises(&generated()), BTreeSet::from_iter(read("tests/abi.txt").lines().map(String::from)));
    let broken = Vec::from_iter(recorded.difference(&current));
    assert!(broken.is_empty(), "programs rely on these: {broken:#?}");
    if is_writing() {
        return fs::write(
            path("tests/abi.txt"),
            String::from_iter(current.iter().map(|line| format!("{line}\n"))),
        )
        .unwrap();
    }
    assert!(current == recorded, "tests/abi.txt lacks what is new; run `make header`");
}

fn sources_in(folder: &Path) -> String {
    let read = |path: &Path| match path.is_dir() {
        true => sources_in(path),
        false => fs::read_to_string(path).unwrap_or_default(),
    };
    folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_function_is_called_by_a_test() {
    let sources =
        ["tests/api", "tests/stores", "cli/tests/command"].map(|folder| sources_in(&path(folder))).concat();
    let words = BTreeSet::from_iter(sources.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    let untested = Vec::from_iter(functions().into_iter().filter(|function| !words.contains(&**function)));
    assert!(untested.is_empty(), "{untested:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_library_exports_the_headers_functions_and_nothing_else() {
    // Cargo builds the library beside this test's executable.
    let library = env::current_exe().unwrap().with_file_name("libtilevault.so");
    let listed = Command::new("nm").args(["--dynamic", "--defined-only"]).arg(library).output().unwrap();
    let symbols = String::from_utf8(listed.stdout).unwrap();
    let exported =
        BTreeSet::from_iter(symbols.lines().filter_map(|line| Some(line.rsplit_once(' ')?.1.to_owned())));
    assert_eq!(exported, functions());
    assert!(exported.iter().all(|name| name.starts_with("tv_")));
}

fn assert_compiles(compiler: &str, language: [&str; 3], more: &[&Path]) {
    let mut command = Command::new(compiler);
    command.args(language).args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-fsyntax-only"]);
    command.args(more.iter().flat_map(|header| [Path::new("-include"), header]));
    assert!(command.arg(path("include/tilevault.h")).status().unwrap().success());
}

#[test]
fn the_header_compiles_as_c99() {
    assert_compiles("cc", ["-x", "c", "-std=c99"], &[]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_header_compiles_as_cpp17() {
    assert_compiles("c++", ["-x", "c++", "-std=c++17"], &[]);
}

/// C11 lets a declaration be repeated, but only with the same type.
#[test]
#[ignore = "needs shared/"]
fn the_header_agrees_with_the_fixed_core() {
    let core = env::var_os("TILEVAULT_SHARED").map_or(path("../shared"), PathBuf::from).join("core.h");
    assert_compiles("cc", ["-x", "c", "-std=c11"], &[&core]);
    let (declared, core) = (functions(), fs::read_to_string(core).unwrap());
    let mut names = core
        .split([' ', '*'])
        .filter_map(|word| word.split_once('('))
        .filter(|(name, _)| name.starts_with("tv_"));
    assert_eq!(names.find(|(name, _)| !declared.contains(*name)), None);
}
