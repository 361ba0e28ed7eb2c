//! Writes small Tiled maps.

pub type Rows = Vec<Vec<u32>>;

/// A TMX file around `body`.
pub fn tmx(body: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <map version=\"1.10\" orientation=\"orthogonal\" tilewidth=\"16\" tileheight=\"16\">\n{body}\n</map>\n"
    )
}

/// An embedded tileset, or with `first` 0 the contents of a tileset file.
pub fn tileset(name: &str, first: u32, count: u32, columns: u32) -> String {
    format!(
        r#"<tileset firstgid="{first}" name="{name}" tilewidth="16" tileheight="16" tilecount="{count}" columns="{columns}">
           <image source="{name}.png"/></tileset>"#
    )
}

pub fn layer(name: &str, rows: &Rows) -> String {
    let (width, height) = (rows[0].len(), rows.len());
    let csv: Vec<_> = rows.concat().iter().map(u32::to_string).collect();
    format!(
        "<layer name=\"{name}\" width=\"{width}\" height=\"{height}\"><data encoding=\"csv\">\n{}\n</data></layer>\n",
        csv.join(",")
    )
}

/// A map with one tileset and the one layer "ground".
pub fn plain(rows: &Rows) -> String {
    tmx(&(tileset("land", 1, 64, 8) + &layer("ground", rows)))
}

/// Mostly tile 1, with tiles up to 64 strewn over it.
pub fn meadow(seed: u64, width: usize, height: usize) -> Rows {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut tile = move || if random.u8(..4) == 0 { random.u32(2..=64) } else { 1 };
    (0..height).map(|_| (0..width).map(|_| tile()).collect()).collect()
}

pub fn mapped(rows: &Rows, change: impl Fn(u32) -> u32) -> Rows {
    rows.iter().map(|row| row.iter().copied().map(&change).collect()).collect()
}

pub fn extended_left(rows: &Rows, columns: usize, tile: u32) -> Rows {
    rows.iter().map(|row| [&vec![tile; columns][..], row].concat()).collect()
}
