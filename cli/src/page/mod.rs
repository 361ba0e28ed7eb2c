//! Puts the viewer and what it shows into one HTML file. The viewer's source is in `cli/viewer`.

pub mod atlas;

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde_json::{Value as Json, json};

/// Browsers hold no text of more than about twice this.
const MAX_PAGE_BYTES: usize = 256 << 20;

macro_rules! modules {
    ($($name:literal),+) => { [$((concat!("#", $name), include_str!(concat!("../../viewer/src/", $name, ".js")))),+] };
}

const MODULES: [(&str, &str); 10] =
    modules!("blocks", "camera", "data", "details", "dom", "input", "lists", "main", "paint", "state");

/// Pieces of data that the page unpacks only when it needs them. Being base64, they cannot break out of the HTML.
#[derive(Default)]
pub struct Blobs {
    lines: String,
    numbers: HashMap<Vec<u8>, usize>,
}

impl Blobs {
    /// Gives its number.
    pub fn add(&mut self, bytes: &[u8]) -> Result<usize> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(bytes)?;
        let next = self.numbers.len();
        let number = *self.numbers.entry(encoder.finish()?).or_insert_with_key(|packed| {
            STANDARD.encode_string(packed, &mut self.lines);
            self.lines.push('\n');
            next
        });
        ensure!(
            self.lines.len() <= MAX_PAGE_BYTES,
            "the page would pass the limit of {MAX_PAGE_BYTES} bytes; use render"
        );
        Ok(number)
    }
}

pub fn html(index: &impl Serialize, mut blobs: Blobs) -> Result<String> {
    let index = serde_json::to_vec(index)?;
    ensure!(
        index.len() <= MAX_PAGE_BYTES,
        "the page's lists would pass the limit of {MAX_PAGE_BYTES} bytes; use export"
    );
    let index = blobs.add(&index)?;
    let as_url = |(name, source)| (name, format!("data:text/javascript;base64,{}", STANDARD.encode(source)));
    let imports = json!({ "imports": MODULES.into_iter().map(as_url).collect::<Json>() });
    Ok(include_str!("../../viewer/page.html")
        .replace("/*STYLE*/", include_str!("../../viewer/style.css"))
        .replace("/*IMPORTS*/", &imports.to_string())
        .replace("/*INDEX*/", &index.to_string())
        .replace("/*BLOBS*/", &blobs.lines))
}
