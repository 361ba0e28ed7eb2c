//! The source keeps its layers: a folder uses only those above it, and no two files import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The folders of `src/`. Each may use those before it.
const FOLDERS: [&str; 10] =
    ["base", "grid", "entity", "state", "delta", "update", "format", "storage", "api", "ffi"];

/// The names that lead from the crate's root to a module or an item.
type Names = Vec<String>;

/// The text of each file, by its module.
#[derive(Default)]
struct Source(BTreeMap<Names, String>);

/// One name that a `use` line brings in.
struct Use {
    path: Names,
    name: String,
    is_export: bool,
}

impl Source {
    fn read(&mut self, folder: &Path, module: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let inner = [module, std::slice::from_ref(&name)].concat();
            if path.is_dir() {
                self.read(&path, &inner);
            } else if name == "mod" || name == "lib" {
                self.0.insert(module.to_vec(), fs::read_to_string(path).unwrap());
            } else if name != "tests" && path.extension().is_some_and(|extension| extension == "rs") {
                // Tests are left out, as they may need the upper layers to make their data.
                self.0.insert(inner, fs::read_to_string(path).unwrap());
            }
        }
    }

    /// The file that defines what `path` names in the module `from`, or `None` if another crate does.
    fn resolve(&self, from: &Names, path: &[String]) -> Option<Names> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => module.truncate(module.len() - 1),
                "self" | "*" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ => {
                    let passed_on = uses(&self.0[&module]).into_iter().find(|found| found.name == *name);
                    return passed_on
                        .map_or(Some(module.clone()), |found| self.resolve(&module, &found.path));
                }
            }
        }
        Some(module)
    }

    /// The files that a module needs. To export a name again is not yet to need it.
    fn imports(&self, module: &Names) -> BTreeSet<Names> {
        let text = &self.0[module];
        let body = body(text);
        let words: BTreeSet<&str> = body.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let needed = uses(text).into_iter().filter(|found| !found.is_export || words.contains(&*found.name));
        let used = needed.filter_map(|found| self.resolve(module, &found.path));
        // A `mod.rs` reaches its own files without a `use` line.
        let called = self.0.keys().filter(|file| {
            file.split_last()
                .is_some_and(|(name, folder)| folder == module && body.contains(&format!("{name}::")))
        });
        used.chain(called.cloned()).filter(|file| file != module).collect()
    }

    fn faults(&self) -> Vec<String> {
        let rank = |module: &Names| {
            let folder = module.first()?;
            Some(FOLDERS.iter().position(|known| known == folder).expect("every folder is in FOLDERS"))
        };
        let imports: BTreeMap<_, _> = self.0.keys().map(|module| (module, self.imports(module))).collect();
        let mut faults = Vec::new();
        for (module, files) in &imports {
            for file in files {
                let (user, used) = (module.join("/"), file.join("/"));
                if rank(module).zip(rank(file)).is_some_and(|(ours, theirs)| ours < theirs) {
                    faults.push(format!("{user} uses {used}, which is below it"));
                } else if *module < file && imports[file].contains(*module) {
                    faults.push(format!("{user} and {used} import each other"));
                }
            }
        }
        faults
    }
}

/// The `use` tree at the start of `text`, and whether it is exported. An indented line has none, which leaves
/// out the tests inside a file.
fn use_tree(text: &str) -> Option<(&str, bool)> {
    let starts = ["use ", "pub use ", "pub(crate) use ", "pub(super) use "];
    let rest = starts.iter().find_map(|start| text.strip_prefix(start))?;
    Some((rest.split(';').next()?, text.starts_with("pub")))
}

fn uses(text: &str) -> Vec<Use> {
    let mut found = Vec::new();
    let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1));
    for (tree, is_export) in line_starts.filter_map(|start| use_tree(&text[start..])) {
        flatten(tree, is_export, &mut found);
    }
    found
}

/// A file without its comments and its `use` and `mod` lines.
fn body(text: &str) -> String {
    let mut body = String::new();
    let mut is_in_use = false;
    for line in text.lines() {
        is_in_use |= use_tree(line).is_some();
        let declares_module = line.split(' ').any(|word| word == "mod");
        if !(is_in_use || declares_module || line.trim_start().starts_with("//")) {
            body += line;
            body += "\n";
        }
        is_in_use &= !line.ends_with(';');
    }
    body
}

/// Turns `a::{b, c::d as e}` into `a::b` and `a::c::d`.
fn flatten(tree: &str, is_export: bool, found: &mut Vec<Use>) {
    let mut prefixes = vec![String::new()];
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let item = piece.trim_end_matches(['{', '}', ',']).trim();
        let whole = format!("{}{item}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(whole);
            continue;
        }
        if !item.is_empty() {
            let path = whole.split(" as ").next().unwrap().split("::").map(String::from).collect();
            let name = whole.rsplit([' ', ':']).next().unwrap().into();
            found.push(Use { path, name, is_export });
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
}

fn faults_of(files: &[(&str, &str)]) -> Vec<String> {
    let names = |path: &str| path.split('/').map(String::from).collect();
    Source(files.iter().map(|(path, text)| (names(path), text.to_string())).collect()).faults()
}

#[test]
fn the_source_keeps_its_layers() {
    let mut source = Source::default();
    source.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    let faults = source.faults();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_command_keeps_to_the_public_api_outside_inspect() {
    let mut source = Source::default();
    source.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cli/src"), &[]);
    let is_in_inspect = |module: &Names| module.first().is_some_and(|folder| folder == "inspect");
    let faults: Vec<_> = (source.0.iter())
        .filter(|(module, text)| !is_in_inspect(module) && text.contains("internals"))
        .map(|(module, _)| module.join("/"))
        .collect();
    assert!(faults.is_empty(), "only cli/src/inspect may name `internals`, but so do {faults:?}");
}

#[test]
fn a_use_of_a_lower_folder_is_found() {
    let files = [("base", "use crate::{grid::{self, Grid}};"), ("grid", "pub struct Grid;")];
    assert_eq!(faults_of(&files), ["base uses grid, which is below it"]);
}

#[test]
fn files_that_import_each_other_through_their_folder_are_found() {
    let files = [
        ("grid", "pub use a::A;\npub use b::{B as Other, C};"),
        ("grid/a", "use super::Other;"),
        ("grid/b", "use crate::grid::A;"),
    ];
    assert_eq!(faults_of(&files), ["grid/a and grid/b import each other"]);
}

#[test]
fn a_folder_that_needs_a_file_which_needs_it_is_found() {
    for folder in ["pub use a::A;\npub struct Live(A);", "mod a;\npub struct Live(a::A);"] {
        let files = [("state", folder), ("state/a", "use super::Live;")];
        assert_eq!(faults_of(&files), ["state and state/a import each other"]);
    }
}
