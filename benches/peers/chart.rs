//! The chart: a panel of bars for each ratio to zstd patching, with a bar for each edit list.

use crate::measure::geometric_mean;
use crate::report::{Bars, figure};

const NAMES_WIDTH: f64 = 180.0;
const PANEL_WIDTH: f64 = 240.0;
const LONGEST_BAR: f64 = 175.0;
const TOP: f64 = 62.0;
const ROW: f64 = 24.0;

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x:.1}' y='{y:.1}' {attributes}>{words}</text>\n")
}

/// The last bar is the mean.
fn panel(left: f64, title: &str, note: &str, mut ratios: Vec<f64>) -> String {
    ratios.push(geometric_mean(&ratios));
    let scale = LONGEST_BAR / ratios.iter().copied().fold(1.0, f64::max);
    let (peer, bottom) = (left + scale, TOP + ROW * ratios.len() as f64);
    let mut svg = text(left, 26.0, "font-weight='bold' font-size='14'", title)
        + &text(left, 44.0, "fill='#57606a'", note);
    for (row, ratio) in ratios.iter().enumerate() {
        let (y, width) = (TOP + ROW * row as f64, ratio * scale);
        let colour = if row + 1 == ratios.len() { "#0b4f8a" } else { "#6aa9dc" };
        svg += &format!("<rect x='{left}' y='{y}' width='{width:.1}' height='17' fill='{colour}'/>\n");
        svg += &text(peer.max(left + width) + 6.0, y + 13.0, "", &format!("{}×", figure(*ratio)));
    }
    svg +=
        &format!("<path d='M{peer:.1} {}V{bottom}' stroke='#b3400c' stroke-dasharray='4 3'/>\n", TOP - 6.0);
    svg + &text(peer, bottom + 14.0, "text-anchor='middle' fill='#b3400c'", "zstd")
}

pub fn draw(cases: &[Bars]) -> String {
    let (width, height) = (NAMES_WIDTH + 3.0 * PANEL_WIDTH, TOP + ROW * (cases.len() + 2) as f64);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='12' fill='#1f2328'>\n\
         <rect width='{width}' height='{height}' fill='white'/>\n"
    );
    for (row, name) in cases.iter().map(|case| &*case.name).chain(["geometric mean"]).enumerate() {
        svg += &text(NAMES_WIDTH - 10.0, TOP + ROW * row as f64 + 13.0, "text-anchor='end'", name);
    }
    let of_each = |ratio: fn(&Bars) -> f64| cases.iter().map(ratio).collect();
    let panels = [
        ("HIGH size", "to zstd's smallest patch; less is better", of_each(|case| case.high_size)),
        ("LOW save speed", "to zstd -3 patching; more is better", of_each(|case| case.low_save_speed)),
        ("LOW load and first read", "speed to decoding; more is better", of_each(|case| case.low_load_speed)),
    ];
    for (column, (title, note, ratios)) in panels.into_iter().enumerate() {
        svg += &panel(NAMES_WIDTH + PANEL_WIDTH * column as f64, title, note, ratios);
    }
    svg + "</svg>\n"
}
