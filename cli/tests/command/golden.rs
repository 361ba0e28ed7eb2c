//! `export` gives each golden file's recorded contents.

use serde_json::Value;

use crate::project::{Project, checkout, quoted};

/// Later releases may add fields, and change none.
fn contains(found: &Value, recorded: &Value) -> bool {
    match (found, recorded) {
        (Value::Object(found), Value::Object(recorded)) => {
            recorded.iter().all(|(name, value)| found.get(name).is_some_and(|its| contains(its, value)))
        }
        (Value::Array(found), Value::Array(recorded)) => {
            found.len() == recorded.len()
                && found.iter().zip(recorded).all(|(its, value)| contains(its, value))
        }
        _ => found == recorded,
    }
}

#[test]
fn golden_files_export_as_recorded() {
    let (project, folder) = (Project::new(), checkout().join("tests/golden"));
    let recorded =
        Vec::from_iter(folder.join("contents").read_dir().unwrap().map(|file| file.unwrap().path()));
    assert!(recorded.len() >= 30);
    for path in recorded {
        let export =
            project.ok(&format!("export {}", quoted(&folder.join(path.file_stem().unwrap())))).json();
        let expected: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert!(contains(&export, &expected), "{path:?}");
    }
}

#[test]
#[cfg(feature = "sqlite")]
fn the_golden_store_exports_as_recorded() {
    let (project, folder) = (Project::new(), checkout().join("tests/golden/store"));
    project.write("world.db", std::fs::read(folder.join("world.db")).unwrap());
    for name in ["low", "high"] {
        let expected =
            serde_json::from_slice(&std::fs::read(folder.join(format!("{name}.json"))).unwrap()).unwrap();
        assert!(contains(&project.ok(&format!("export world.db#{name}")).json(), &expected), "{name}");
    }
}
