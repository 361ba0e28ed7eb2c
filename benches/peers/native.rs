//! Builds and runs the C and C++ programs in `native/`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn compile(compiler: &str, source: &str, product: &str, flags: &[&str]) -> (Command, PathBuf) {
    let (mut command, product) =
        (Command::new(compiler), Path::new(env!("CARGO_TARGET_TMPDIR")).join(product));
    command.args(["-O2", "-Wall", "-Wextra", "-Werror"]).args(flags).arg("-o").arg(&product);
    command.arg(Path::new(ROOT).join("benches/peers/native").join(source));
    (command, product)
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn numbers_from(program: &Path) -> Vec<f64> {
    run(&mut Command::new(program)).split_whitespace().map(|number| number.parse().unwrap()).collect()
}

fn c_compiler() -> String {
    env::var("CC").unwrap_or("cc".into())
}

/// Builds a C program on the shared library, which Cargo leaves beside the benchmark, and runs it.
fn numbers_from_c(name: &str, other_library: Option<PathBuf>) -> Vec<f64> {
    let library = format!("{}tilevault{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX);
    let flags = ["-pthread", "-I", &format!("{ROOT}/include")];
    let (mut build, program) = compile(&c_compiler(), &format!("{name}.c"), name, &flags);
    run(build.args(other_library).arg(env::current_exe().unwrap().with_file_name(library)));
    numbers_from(&program)
}

fn unchecked_library() -> PathBuf {
    let (mut build, library) = compile(&c_compiler(), "unchecked.c", "unchecked.so", &["-shared", "-fPIC"]);
    run(&mut build);
    library
}

/// The lines that `cells.c` prints.
pub fn cell_calls() -> Vec<[f64; 4]> {
    numbers_from_c("cells", Some(unchecked_library())).as_chunks().0.to_vec()
}

/// The lines that `streams.c` prints.
pub fn stream_calls() -> Vec<[f64; 4]> {
    numbers_from_c("streams", Some(unchecked_library())).as_chunks().0.to_vec()
}

/// The lines that `views.c` prints.
pub fn view_calls() -> Vec<[f64; 2]> {
    numbers_from_c("views", None).as_chunks().0.to_vec()
}

/// The lines that `columns.c` prints.
pub fn column_calls() -> Vec<[f64; 5]> {
    numbers_from_c("columns", None).as_chunks().0.to_vec()
}

/// The bytes, and the seconds to save and to load, if there is a C++ compiler and it finds EnTT.
pub fn entt() -> Option<[f64; 3]> {
    let compiler = env::var("CXX").unwrap_or("c++".into());
    Command::new(&compiler).arg("--version").output().ok()?;
    let (mut build, program) = compile(&compiler, "entt.cpp", "entt", &["-std=c++20", "-DNDEBUG"]);
    if let Some(folder) = env::var_os("ENTT_INCLUDE") {
        build.arg("-isystem").arg(folder);
    }
    run(&mut build);
    numbers_from(&program).try_into().ok()
}
