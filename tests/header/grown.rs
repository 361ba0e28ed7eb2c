//! Joins a struct and the fields that it has gained, which Rust keeps in a struct of their own.

/// As in `tv_save_info_v1_1`.
const MARK: &str = "_v1_";

pub fn is_addition(name: &str) -> bool {
    name.contains(MARK)
}

/// The name of the struct that an item of the header adds to, and the fields that it adds.
fn addition(item: &str) -> Option<(&str, &str)> {
    let (name, body) = item.split_once("typedef struct ")?.1.split_once(" {\n")?;
    Some((name.split_once(MARK)?.0, body.split_once(" base;\n")?.1.rsplit_once('}')?.0))
}

pub fn join(header: &str) -> String {
    let rest = Vec::from_iter(header.split("\n\n").filter(|item| addition(item).is_none())).join("\n\n");
    header.split("\n\n").filter_map(addition).fold(rest, |header, (name, fields)| {
        header.replace(&format!("}} {name};"), &format!("{fields}}} {name};"))
    })
}
