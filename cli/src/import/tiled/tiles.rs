//! Decodes a tile layer's data.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use super::document::{Chunk, Data, Layer};
use crate::import::limits::Budget;
use crate::import::model::TileRect;

pub fn rects(mut layer: Layer, infinite: bool, budget: &mut Budget) -> Result<Vec<TileRect>> {
    let mut chunks = std::mem::take(&mut layer.chunks);
    if chunks.is_empty() {
        let (width, height) = (layer.width, layer.height);
        match layer.data.take().filter(|data| !(infinite && is_blank(data))) {
            Some(data) => {
                return Ok(vec![rect(Chunk { x: 0, y: 0, width, height, data }, &layer, budget)?]);
            }
            None if infinite => {}
            None => bail!("it has no data"),
        }
    }
    let decode = |chunk: Chunk| {
        let place = format!("the chunk at {},{}", chunk.x, chunk.y);
        let ends = [(chunk.x, chunk.width, layer.width), (chunk.y, chunk.height, layer.height)];
        for (start, length, side) in ends {
            let end = i64::from(start) + i64::from(length);
            let fits = if infinite { end <= 1 << 31 } else { start >= 0 && end <= side.into() };
            ensure!(fits, "{place} reaches outside the layer");
        }
        rect(chunk, &layer, budget).context(place)
    };
    chunks.drain(..).map(decode).collect()
}

fn is_blank(data: &Data) -> bool {
    match data {
        Data::Tiles(tiles) => tiles.is_empty(),
        Data::Encoded(text) => text.trim().is_empty(),
    }
}

fn rect(chunk: Chunk, layer: &Layer, budget: &mut Budget) -> Result<TileRect> {
    let Chunk { x, y, width, height, data } = chunk;
    let count = budget.spend_cells(width, height)?;
    let tiles = match (data, layer.encoding.as_str()) {
        (Data::Tiles(tiles), _) => tiles,
        (Data::Encoded(text), "csv") => from_csv(&text)?,
        (Data::Encoded(text), "base64") => from_base64(text, &layer.compression, count)?,
        (Data::Encoded(_), other) => bail!("the encoding {other:?} is unknown; use csv or base64"),
    };
    ensure!(tiles.len() == count, "it has {} tiles, but {width}x{height} needs {count}", tiles.len());
    Ok(TileRect { x, y, width, height, tiles })
}

fn from_csv(text: &str) -> Result<Vec<u32>> {
    let tile = |(index, field): (usize, &str)| {
        let field = field.trim();
        field
            .parse()
            .map_err(|_| anyhow!("tile {} is \"{field:.20}\", which is not a tile number", index + 1))
    };
    text.trim().split_terminator(',').enumerate().map(tile).collect()
}

fn from_base64(mut text: String, compression: &str, count: usize) -> Result<Vec<u32>> {
    text.retain(|character| !character.is_ascii_whitespace());
    let packed = STANDARD_PAD_INDIFFERENT.decode(text).context("the data is not valid base64")?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(zstd::Decoder::new(&packed[..])?),
        other => bail!("the compression {other:?} is unknown; use zlib, gzip or zstd"),
    };
    let mut bytes = Vec::new();
    reader
        .take(count as u64 * 4 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("the {compression} data is damaged"))?;
    ensure!(bytes.len() <= count * 4, "it has more than the {count} tiles that its size needs");
    Ok(bytes.as_chunks().0.iter().map(|tile| u32::from_le_bytes(*tile)).collect())
}
