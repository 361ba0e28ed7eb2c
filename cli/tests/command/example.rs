//! The way from a folder of maps to a running C program.

use std::process::Command;

use crate::project::{Project, checkout};

#[test]
fn the_c_example_plays_on_the_example_maps() {
    let project = Project::with_example_maps();
    // Cargo builds the library beside this test's executable.
    let libraries = std::env::current_exe().unwrap().with_file_name("");
    let compiled = Command::new("cc")
        .args([
            "-std=c99",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-Iinclude",
            "examples-c/from_maps.c",
            "-ltilevault",
        ])
        .args([format!("-L{}", libraries.display()), format!("-Wl,-rpath,{}", libraries.display())])
        .arg("-o")
        .arg(project.path("from_maps"))
        .current_dir(checkout())
        .status();
    assert!(compiled.unwrap().success());

    let mut program = Command::new(project.path("from_maps"));
    let ran =
        program.arg("maps.tv").current_dir(project.path("")).env_remove("LD_LIBRARY_PATH").output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    assert!(ran.stdout.starts_with(b"The chest at 96,32 holds 25 gold and a lantern.\n"), "{ran:?}");
    let changes = "floor cellar, z 1 (walls): 1 cell\n  4,3: 6 -> 0\nentity cellar#1: removed (chest \"old chest\" at 96,32)\n";
    assert_eq!(project.exits(1, "diff maps.tv player.sav").out, changes);
}
