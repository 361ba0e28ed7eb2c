//! Each C sample in the manual is a whole program that compiles without warnings and exits with 0, each CMake
//! sample is cut from a project that CI builds, and the manual's names and links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = docs.filter(|path| path.extension().is_some_and(|end| end == "md")).collect();
    pages.push(Path::new(ROOT).join("README.md"));
    pages
}

/// Each sample's first line number, and its text.
fn samples(page: &str, language: &str) -> Vec<(usize, String)> {
    let (mut lines, mut found) = (page.lines().zip(1..), Vec::new());
    while let Some((_, fence)) = lines.find(|(line, _)| line.trim().strip_prefix("```") == Some(language)) {
        let code = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
        found.push((fence + 1, code.flat_map(|line| [line, "\n"]).collect()));
    }
    found
}

fn run(command: &mut Command, place: &str) {
    let output = command.output().unwrap_or_else(|error| panic!("{place}: {command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{place}: {command:?}: {}\n{errors}", output.status);
}

fn compile_and_run(code: &str, place: &str) {
    // Cargo builds the shared library beside the test's executable.
    let test = env::current_exe().unwrap();
    let library_folder = test.parent().unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sample.c"), code).unwrap();
    run(
        Command::new(env::var_os("CC").unwrap_or("cc".into()))
            .current_dir(&folder)
            .args(["-std=c99", "-Wall", "-Wextra", "-Werror", "sample.c", "-o", "sample", "-I"])
            .arg(Path::new(ROOT).join("include"))
            .arg("-L")
            .arg(library_folder)
            .arg("-ltilevault"),
        place,
    );
    let sample = folder.path().join("sample");
    run(Command::new(sample).current_dir(&folder).env("LD_LIBRARY_PATH", library_folder), place);
}

#[test]
fn every_c_sample_compiles_and_runs() {
    let mut count = 0;
    for page in pages() {
        for (line, code) in samples(&fs::read_to_string(&page).unwrap(), "c") {
            compile_and_run(&code, &format!("{}:{line}", page.display()));
            count += 1;
        }
    }
    assert!(count > 0, "no sample was found");
}

#[test]
fn the_manual_names_only_what_the_header_declares() {
    let words = |path: &Path| -> Vec<String> {
        let text = fs::read_to_string(path).unwrap();
        text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').map(Into::into).collect()
    };
    let declared = words(&Path::new(ROOT).join("include/tilevault.h"));
    for page in pages() {
        for name in words(&page).iter().filter(|word| word.starts_with("tv_") || word.starts_with("TV_")) {
            // A name such as tv_update_* stands for a family.
            let known = |word: &String| word == name || name.ends_with('_') && word.starts_with(name);
            assert!(declared.iter().any(known), "{} names {name}, which the header lacks", page.display());
        }
    }
}

#[test]
fn every_cmake_sample_is_part_of_a_consumer() {
    let read = |path: &str| fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    let consumers =
        ["fetched", "installed"].map(|name| read(&format!("tests/consumers/{name}/CMakeLists.txt")));
    let found = samples(&read("docs/engines.md"), "cmake");
    assert_eq!(found.len(), consumers.len());
    for (line, code) in found {
        assert!(consumers.iter().any(|consumer| consumer.contains(&code)), "docs/engines.md:{line}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.chars().filter(|letter| letter.is_alphanumeric() || *letter == '-').collect()
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let leads =
                target.exists() && (heading.is_empty() || fs::read_to_string(target).is_ok_and(has_heading));
            assert!(leads, "{} links to {link}", page.display());
        }
    }
}
