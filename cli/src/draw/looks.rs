//! Where a floor's layers and objects lie in the editor's pixels. Every orientation is laid out as a square grid.

use serde::Serialize;
use tilevault::{FromValue, MapInfo, Object, Subject, Value};

/// For floors that no editor describes.
const USUAL_CELL: [f64; 2] = [16.0; 2];

/// How the editor shows a layer.
#[derive(Clone, Copy, Serialize)]
pub struct LayerLooks {
    /// The width and height of a cell.
    pub cell: [f64; 2],
    pub offset: [f64; 2],
    pub opacity: f64,
    pub is_visible: bool,
    /// Its cells are numbers for the game, and no tiles.
    pub has_values: bool,
}

impl LayerLooks {
    pub fn plain(cell: [f64; 2]) -> Self {
        Self { cell, offset: [0.0; 2], opacity: 1.0, is_visible: true, has_values: false }
    }
}

#[derive(Clone, Copy)]
pub struct Looks<'a>(pub Option<&'a MapInfo>);

impl Looks<'_> {
    fn setting<T: FromValue>(self, of: Subject, name: &str) -> Option<T> {
        self.0?.property(of, name).ok()
    }

    fn cell_of(self, of: Subject) -> Option<[f64; 2]> {
        let side = |name| self.setting::<i64>(of, name).filter(|side| *side > 0).map(|side| side as f64);
        Some([side("@tile_width")?, side("@tile_height")?])
    }

    /// The width and height of the map's cells.
    pub fn cell(self) -> [f64; 2] {
        self.cell_of(Subject::Map).unwrap_or(USUAL_CELL)
    }

    pub fn layer(self, z: i32) -> LayerLooks {
        let mut layers = (0..self.0.map_or(0, |info| info.layers.len())).map(Subject::Layer);
        let Some(layer) = layers.find(|layer| self.setting::<i64>(*layer, "@z") == Some(z.into())) else {
            return LayerLooks::plain(self.cell());
        };
        LayerLooks {
            cell: self.cell_of(layer).unwrap_or(self.cell()),
            offset: ["@offset.x", "@offset.y"].map(|name| self.setting(layer, name).unwrap_or(0.0)),
            opacity: self.setting(layer, "@opacity").unwrap_or(1.0),
            is_visible: self.setting(layer, "@visible").unwrap_or(true),
            has_values: self.setting::<String>(layer, "@kind").is_some_and(|kind| kind == "values"),
        }
    }

    /// An object's left, top, width and height, before any rotation.
    pub fn frame_of(self, object: &Object) -> [f64; 4] {
        let pivot = |name| match object.properties.get(name) {
            Some(Value::Float(share)) => Some(*share),
            _ => None,
        };
        let (across, down) =
            pivot("@pivot.x").zip(pivot("@pivot.y")).unwrap_or_else(|| self.anchor_of(object));
        [object.x - across * object.width, object.y - down * object.height, object.width, object.height]
    }

    /// How far into a Tiled object its position lies, from 0 to 1.
    fn anchor_of(self, object: &Object) -> (f64, f64) {
        let picture = self.0.and_then(|info| info.picture(object.tile, 0).ok());
        let alignment =
            picture.and_then(|it| self.setting::<String>(Subject::Tileset(it.tileset), "@object_alignment"));
        let alignment = match alignment.filter(|name| name != "unspecified") {
            Some(alignment) => alignment,
            // LDtk's loose tiles have this class, and hang from their top.
            None if object.tile == 0 || object.class == "@tile" => "topleft".into(),
            None => "bottomleft".into(),
        };
        let share = |start, end| {
            if alignment.contains(start) {
                0.0
            } else if alignment.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        (share("left", "right"), share("top", "bottom"))
    }
}
