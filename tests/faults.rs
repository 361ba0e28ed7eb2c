//! Runs the programs in `shared/faults/c` that show how progress could be lost. Each exits with 0 if it is not.
#![cfg(target_os = "linux")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn programs(kind: &str) -> Vec<PathBuf> {
    let shared = env::var_os("TILEVAULT_SHARED").map_or(Path::new(ROOT).join("../shared"), PathBuf::from);
    let folder = fs::canonicalize(shared.join("faults/c")).expect("shared/faults/c is missing");
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| name.starts_with(kind) && name.ends_with(".c"))
        .map(|name| folder.join(name))
        .collect()
}

fn run(command: &mut Command, program: &Path) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{program:?}: {}\n{}", output.status, String::from_utf8_lossy(&printed));
}

fn assert_all_pass(kind: &str) {
    // Cargo builds the shared library beside the test's executable.
    let test = env::current_exe().unwrap();
    let library_folder = test.parent().unwrap();
    let programs = programs(kind);
    assert!(!programs.is_empty(), "no program starts with {kind}");
    for program in programs {
        let folder = tempfile::tempdir().unwrap();
        // With -rdynamic, a program can stand in for the system calls that the library makes.
        run(
            Command::new(env::var_os("CC").unwrap_or("cc".into()))
                .current_dir(&folder)
                .arg(&program)
                .args(["-rdynamic", "-o", "case", "-I"])
                .arg(Path::new(ROOT).join("include"))
                .arg("-L")
                .arg(library_folder)
                .arg("-ltilevault"),
            &program,
        );
        let case = folder.path().join("case");
        run(Command::new(case).current_dir(&folder).env("LD_LIBRARY_PATH", library_folder), &program);
    }
}

#[test]
#[ignore = "needs shared/faults"]
fn updates_lose_no_edit() {
    assert_all_pass("update-");
}

#[test]
#[ignore = "needs shared/faults"]
fn parts_lose_no_entity() {
    assert_all_pass("part-");
}

#[test]
#[ignore = "needs shared/faults"]
fn slots_lose_no_save() {
    assert_all_pass("slot-");
}

#[test]
#[ignore = "needs shared/faults"]
fn a_load_takes_no_more_memory_than_the_world_did() {
    assert_all_pass("memory-load");
}

#[test]
#[ignore = "needs shared/faults"]
fn callbacks_are_honoured() {
    assert_all_pass("callback-");
}

#[test]
#[ignore = "needs shared/faults"]
fn lack_of_memory_is_a_status() {
    assert_all_pass("memory-aborts");
}
