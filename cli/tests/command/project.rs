//! A scratch folder in which to run the command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub struct Project(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilevault"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env_remove("TILEVAULT_KEY");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, status, "tilevault {line}\n{}{}", ran.out, ran.err);
        ran
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        self.exits(0, line)
    }

    #[track_caller]
    pub fn fails(&self, line: &str, naming: &[&str]) {
        assert_mentions(&self.exits(3, line).err, naming);
    }

    /// Packs `sources` into `packed.tv`, and gives its export.
    #[track_caller]
    pub fn packed(&self, sources: &str) -> Value {
        self.ok(&format!("pack {sources} -o packed.tv"));
        self.ok("export packed.tv").json()
    }

    /// Packs a copy of the example maps into `maps.tv`.
    pub fn with_example_maps() -> Self {
        let project = Self::new();
        project.ok(&format!("pack {} -o maps.tv", quoted(&checkout().join("examples-c/maps"))));
        project
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[track_caller]
pub fn object<'a>(export: &'a Value, key: &str) -> &'a Value {
    let found = export["entities"].as_array().unwrap().iter().find(|entity| entity["key"] == key);
    &found.unwrap_or_else(|| panic!("no {key} among {}", each(&export["entities"], "key")))["object"]
}

pub fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
