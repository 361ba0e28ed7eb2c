//! Sealed files, and where their key comes from.

use tilevault::SaveInfo;

use crate::project::{Project, assert_mentions, checkout, each};

const KEY: [u8; 32] = [0x5a; 32];

pub fn with_sealed_files() -> Project {
    let (project, golden) = (Project::new(), checkout().join("tests/golden"));
    let files =
        ["sealed/world-low.sav", "sealed/tick-low.tvp", "sealed/game.replay", "sealed/world.db", "maps-1.tv"];
    for file in files {
        project.write(file.trim_start_matches("sealed/"), std::fs::read(golden.join(file)).unwrap());
    }
    project.write("key", KEY).write("other-key", [1; 32]);
    project
}

pub fn is_sealed(project: &Project, file: &str) -> bool {
    SaveInfo::of(&project.read(file)).unwrap().is_sealed
}

#[test]
fn each_kind_of_file_opens_with_the_key_alone() {
    let project = with_sealed_files();
    for file in ["world-low.sav", "tick-low.tvp", "game.replay"] {
        assert_eq!(project.ok(&format!("info {file} --json --key-file key")).json()["sealed"], true);
        project.ok(&format!("--key-file key verify {file}"));
        project.fails(&format!("info {file}"), &[file, "sealed", "no key"]);
        project.fails(&format!("verify {file}"), &["no key"]);
        let verdicts = project.exits(1, &format!("verify {file} --json --key-file other-key")).json();
        assert_eq!(verdicts[0]["status"], "bad_seal");
    }
    project.exits(1, "diff maps-1.tv world-low.sav --baseline maps-1.tv --key-file key");
    project.ok("check world-low.sav --baseline maps-1.tv --key-file key");
    project.ok("render world-low.sav town --area 0,0,8,8 --baseline maps-1.tv -o town.png --key-file key");
    project.ok("replay extract game.replay -o last.sav --key-file key");
    assert!(is_sealed(&project, "last.sav"));

    let info = project.ok("info world-low.sav --json --key-file key").json();
    let sizes = each(&info["chunks"], "bytes");
    assert_eq!(
        sizes.as_array().unwrap().iter().map(|size| size.as_u64().unwrap()).sum::<u64>(),
        info["bytes"]
    );
}

#[test]
fn with_a_key_only_verify_minds_a_missing_seal() {
    let project = with_sealed_files();
    project.ok("info maps-1.tv --key-file key");
    assert_mentions(&project.exits(1, "verify maps-1.tv --key-file key").err, &["not sealed"]);
    project.ok("verify maps-1.tv --key-file key --allow-unsealed");
}

#[test]
fn the_key_is_bytes_or_digits_as_an_editor_saves_them() {
    let (project, digits) = (with_sealed_files(), "5a".repeat(32));
    let utf16 = Vec::from_iter(format!("\u{feff}{digits}\r\n").encode_utf16().flat_map(u16::to_le_bytes));
    for text in
        [format!("{digits}\n").into_bytes(), format!("\u{feff} {}\r\n", digits.to_uppercase()).into(), utf16]
    {
        project.write("typed", text).ok("verify world-low.sav --key-file typed");
    }
    assert!(
        project
            .command("verify world-low.sav")
            .env("TILEVAULT_KEY", &digits)
            .output()
            .unwrap()
            .status
            .success()
    );

    project
        .write("typed", &digits[2..])
        .fails("info world-low.sav --key-file typed", &["typed", "64 hexadecimal", "62"]);
    let ran =
        project.write("typed", format!("{}g", &digits[1..])).exits(3, "info world-low.sav --key-file typed");
    assert!(ran.err.contains("character 64") && !ran.err.contains("a5a5"));
    project.exits(2, &format!("info world-low.sav --key {digits}"));
}

#[test]
#[cfg(feature = "sqlite")]
fn a_save_keeps_its_seal_in_and_out_of_a_store() {
    let project = with_sealed_files();
    project.ok("store copy world.db#low other.db#low --create");
    project.fails("store copy other.db#low out.sav", &["no key"]);
    project.fails("store copy world-low.sav other.db#in", &["--key-file"]);
    for copy in ["other.db#low out.sav", "world-low.sav other.db#in", "maps-1.tv other.db#maps"] {
        project.ok(&format!("store copy {copy} --key-file key"));
    }
    assert!(is_sealed(&project, "out.sav"));
    assert_eq!(
        each(&project.ok("store list other.db --json").json(), "sealed"),
        serde_json::json!([true, true, false])
    );
    project.ok("store verify other.db --key-file key --allow-unsealed");
}
