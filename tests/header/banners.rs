//! Regroups what cbindgen writes, so that the header reads noun by noun.
//!
//! cbindgen puts all constants first, then all types and then all functions. Here each file of `src/ffi` that
//! `mod.rs` re-exports gets a banner, and under it come its own constants, types and functions.

use crate::grown::is_addition;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const OPEN_EXTERN_C: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif // __cplusplus";
const CLOSE_EXTERN_C: &str = "#ifdef __cplusplus\n}  // extern \"C\"\n#endif  // __cplusplus";
const LAST_INCLUDE: &str = "#include <stdint.h>\n";
const WIDTH: usize = 116;

/// How a public item starts in Rust, in the order in which the kinds stand under a banner.
const KINDS: [&[&str]; 3] = [
    &["pub const "],
    &["pub type ", "pub struct "],
    &["pub extern \"C\" fn ", "pub unsafe extern \"C\" fn "],
];

struct Noun {
    title: String,
    items: Vec<String>,
}

fn leading_name(text: &str) -> String {
    text.chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect()
}

fn read_noun(file: &Path) -> Noun {
    let source = fs::read_to_string(file).unwrap();
    let title = source.lines().next().unwrap().trim_start_matches("//! ").trim_end_matches('.');
    let items = KINDS.iter().flat_map(|starts| {
        source.lines().filter_map(|line| starts.iter().find_map(|start| line.strip_prefix(start)))
    });
    Noun {
        title: title.to_owned(),
        items: items.map(leading_name).filter(|name| !is_addition(name)).collect(),
    }
}

fn read_nouns(folder: &Path) -> Vec<Noun> {
    let root = fs::read_to_string(folder.join("mod.rs")).unwrap();
    let modules = root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let exported = modules.filter(|module| root.contains(&format!(" {module}::*")));
    exported.map(|module| read_noun(&folder.join(format!("{module}.rs")))).collect()
}

/// The name that a piece of C declares.
fn declared_name(declaration: &str) -> String {
    let code = Vec::from_iter(declaration.lines().filter(|line| !line.trim().starts_with("//"))).join(" ");
    if let Some(constant) = code.strip_prefix("#define ") {
        return leading_name(constant);
    }
    if let Some(name) = code.strip_prefix("typedef struct ") {
        return leading_name(name);
    }
    if let Some((_, callback)) = code.strip_prefix("typedef ").and_then(|rest| rest.split_once("(*")) {
        return leading_name(callback);
    }
    let before_arguments = code.split(['(', ';']).next().unwrap();
    before_arguments.rsplit([' ', '*']).next().unwrap().to_owned()
}

fn banner(title: &str) -> String {
    let rule = format!("// {}", "=".repeat(WIDTH - "// ".len()));
    format!("{rule}\n// {title}\n{rule}")
}

pub fn regroup(header: &str, source_folder: &Path) -> String {
    let (introduction, rest) = header.split_once(LAST_INCLUDE).unwrap();
    let (body, ending) = rest.split_once(CLOSE_EXTERN_C).unwrap();
    let body = body.replace(OPEN_EXTERN_C, "");
    let pieces = body.split("\n\n").map(str::trim).filter(|piece| !piece.is_empty());
    let mut declarations = BTreeMap::from_iter(pieces.map(|piece| (declared_name(piece), piece)));

    let mut parts = vec![OPEN_EXTERN_C.to_owned()];
    let mut contents = Vec::new();
    for noun in read_nouns(source_folder) {
        contents.push(format!("//   {}", noun.title));
        parts.push(banner(&noun.title));
        let declaration = |name: &String| declarations.remove(name).unwrap_or_else(|| panic!("{name}"));
        parts.extend(noun.items.iter().map(declaration).map(str::to_owned));
    }
    assert!(declarations.is_empty(), "these belong to no noun: {:?}", declarations.keys());
    let introduction = introduction.replace("// CONTENTS", &contents.join("\n"));
    format!("{introduction}{LAST_INCLUDE}\n{}\n\n{CLOSE_EXTERN_C}{ending}", parts.join("\n\n"))
}
