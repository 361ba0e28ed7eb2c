//! Draws maps from the pack and their images alone, as a game would, and compares with Tiled's own renderer.

use std::io::Cursor;
use std::process::Command;

use tilevault::{FromValue, MapInfo, Object, Picture, Subject, World};

use crate::map::layer;
use crate::project::Project;

struct Image {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Has holes, and no symmetry that could hide a wrong flip.
    fn noise(width: u32, height: u32) -> Self {
        let mut random = fastrand::Rng::with_seed((width * 1000 + height).into());
        let pixel =
            |_| [random.u8(..), random.u8(..), random.u8(..), if random.u8(..4) == 0 { 0 } else { 255 }];
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }

    fn decode(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgba);
        Self { width: frame.width, height: frame.height, pixels: bytes.as_chunks().0.to_vec() }
    }

    fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
        bytes
    }

    fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        Self { width, height, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }

    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    fn cut(&self, picture: &Picture) -> Self {
        let Picture { width, height, flip_diagonal, .. } = *picture;
        let (width, height) = if flip_diagonal { (height, width) } else { (width, height) };
        Self::from_fn(width, height, |x, y| {
            let x = if picture.flip_x { width - 1 - x } else { x };
            let y = if picture.flip_y { height - 1 - y } else { y };
            let (x, y) = if flip_diagonal { (y, x) } else { (x, y) };
            self.at(picture.x + x, picture.y + y)
        })
    }
}

struct Painter<'a> {
    project: &'a Project,
    world: &'a World,
    info: &'a MapInfo,
    canvas: Image,
    /// Where the map's corner is on the canvas.
    origin: [i64; 2],
    layer: Subject,
}

impl Painter<'_> {
    fn setting<T: FromValue>(&self, name: &str) -> T {
        self.info.property(self.layer, name).unwrap()
    }

    fn image(&self, path: &str) -> Image {
        Image::decode(&self.project.read(&format!("game/{path}")))
    }

    fn draw_layer(&mut self) {
        match &*self.setting::<String>("@kind") {
            "tiles" => self.draw_cells(),
            "objects" => self.draw_objects(),
            _ => self.paint(&self.image(&self.setting::<String>("@image")), 0, 0),
        }
    }

    fn draw_cells(&mut self) {
        let layer = self.world.floor("maps/m").unwrap().layer(self.setting::<i64>("@z") as i32).unwrap();
        let [width, height] =
            ["@width", "@height"].map(|name| self.info.property::<i64>(Subject::Map, name).unwrap());
        let [across, down] = ["@tile_width", "@tile_height"].map(|name| self.setting::<i64>(name));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if let Ok(picture) = self.info.picture(layer.get(x as i32, y as i32).unwrap(), 0) {
                self.stand(&picture, x * across, (y + 1) * down);
            }
        }
    }

    fn draw_objects(&mut self) {
        let object = |index| {
            let key: String = self.setting(&format!("@objects.{index}"));
            self.world.object(self.world.find_entity(&key).unwrap()).unwrap()
        };
        let mut objects: Vec<Object> = (0..self.setting::<i64>("@objects.count")).map(object).collect();
        if self.setting::<String>("@draw_order") == "topdown" {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        for object in objects {
            let picture = self.info.picture(object.tile, 0).unwrap();
            let alignment =
                self.info.property::<String>(Subject::Tileset(picture.tileset), "@object_alignment");
            let bottom =
                object.y + if alignment.is_ok_and(|name| name == "topleft") { object.height } else { 0.0 };
            self.stand(&picture, object.x as i64, bottom as i64);
        }
    }

    fn stand(&mut self, picture: &Picture, left: i64, bottom: i64) {
        let cut = self.image(picture.image).cut(picture);
        let top = bottom - i64::from(cut.height);
        self.paint(&cut, left + i64::from(picture.offset_x), top + i64::from(picture.offset_y));
    }

    fn paint(&mut self, image: &Image, left: i64, top: i64) {
        let [right, down] = ["@offset.x", "@offset.y"].map(|name| self.setting::<f64>(name) as i64);
        let (left, top) = (left + right + self.origin[0], top + down + self.origin[1]);
        let (opacity, tint) = (self.setting::<f64>("@opacity"), self.setting::<i64>("@tint"));
        for (index, pixel) in (0..).zip(&image.pixels).filter(|(_, pixel)| pixel[3] != 0) {
            let (x, y) = (left + index % i64::from(image.width), top + index / i64::from(image.width));
            if !(0..self.canvas.width.into()).contains(&x) || !(0..self.canvas.height.into()).contains(&y) {
                continue;
            }
            let under = &mut self.canvas.pixels[(y * i64::from(self.canvas.width) + x) as usize];
            for (channel, shift) in [16, 8, 0].into_iter().enumerate() {
                let tinted = f64::from(pixel[channel]) * (tint >> shift & 255) as f64 / 255.0;
                under[channel] =
                    (tinted * opacity + f64::from(under[channel]) * (1.0 - opacity)).round() as u8;
            }
            under[3] = 255;
        }
    }
}

/// Like Tiled's renderer, this widens the picture by the layers' offsets.
fn draw(project: &Project) -> Image {
    let world = World::new().unwrap();
    world.load_baseline(&project.read("game.tv")).unwrap();
    let info = &*world.floor("maps/m").unwrap().map_info().unwrap();
    let layers = || (0..info.layers.len()).map(Subject::Layer);
    let axes = [("@offset.x", "@width", "@tile_width"), ("@offset.y", "@height", "@tile_height")];
    let [(left, width), (top, height)] = axes.map(|(offset, cells, side)| {
        let offsets = || layers().map(|layer| info.property::<f64>(layer, offset).unwrap() as i64).chain([0]);
        let size: i64 =
            [cells, side].map(|name| info.property::<i64>(Subject::Map, name).unwrap()).iter().product();
        let before = -offsets().min().unwrap();
        (before, (before + size + offsets().max().unwrap()) as u32)
    });
    let canvas = Image::from_fn(width, height, |_, _| [0; 4]);
    let mut painter =
        Painter { project, world: &world, info, canvas, origin: [left, top], layer: Subject::Map };
    for layer in layers().filter(|layer| info.property(*layer, "@visible").unwrap()) {
        painter.layer = layer;
        painter.draw_layer();
    }
    painter.canvas
}

const SHEET: &str = r#"<tileset name="sheet" tilewidth="8" tileheight="8" margin="3" spacing="2" tilecount="12" columns="4">
    <image source="sheet.png" width="44" height="34"/>
    <tile id="2"><animation><frame tileid="7" duration="50"/><frame tileid="2" duration="50"/></animation></tile>
    </tileset>"#;

const PROPS: &str = r#"<tileset firstgid="13" name="props" tilewidth="12" tileheight="20" columns="0" objectalignment="topleft">
    <tileoffset x="2" y="-3"/>
    <tile id="0"><image source="../art/tree.png" width="12" height="20"/></tile>
    <tile id="4"><image source="../art/log.png" width="9" height="5"/></tile>
    <tile id="5"><image source="../art/rock.png" width="5" height="7"/></tile>
    </tileset>"#;

/// Six by five cells, which go through the tiles and through all eight flips.
fn cells(name: &str, tiles: &[u32]) -> String {
    let cell = |at: u32| match tiles[at as usize % tiles.len()] {
        0 => 0,
        tile => tile | (at % 8) << 29,
    };
    layer(name, &(0..5).map(|y| (0..6).map(|x| cell(y * 6 + x)).collect()).collect())
}

/// `leeway` is how far a channel may be off.
fn assert_drawn_as_by_tiled(layers: &str, leeway: u8) -> Project {
    let project = Project::new();
    for (name, width, height) in [("sheet", 44, 34), ("tree", 12, 20), ("rock", 5, 7), ("log", 9, 5)] {
        project.write(&format!("game/art/{name}.png"), Image::noise(width, height).encode());
    }
    project.write(
        "game/art/sky.png",
        Image::from_fn(48, 40, |x, y| [x as u8 * 5, y as u8 * 6, 90, 255]).encode(),
    );
    let map = format!(
        r#"<map version="1.8" orientation="orthogonal" width="6" height="5" tilewidth="8" tileheight="8">
           <tileset firstgid="1" source="../art/sheet.tsx"/>{PROPS}{layers}</map>"#
    );
    project.write("game/art/sheet.tsx", SHEET).write("game/maps/m.tmx", map).ok("pack game -o game.tv");
    let mut tiled = Command::new("tmxrasterizer");
    tiled.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing");
    assert!(
        tiled
            .args(["game/maps/m.tmx", "tiled.png"].map(|name| project.path(name)))
            .status()
            .unwrap()
            .success()
    );
    for name in ["game/maps/m.tmx", "game/art/sheet.tsx"] {
        std::fs::remove_file(project.path(name)).unwrap();
    }

    let (ours, theirs) = (draw(&project), Image::decode(&project.read("tiled.png")));
    assert_eq!((ours.width, ours.height), (theirs.width, theirs.height));
    assert!(ours.pixels.iter().filter(|pixel| pixel[3] != 0).count() > 300);
    for (at, (a, b)) in (0..).zip(ours.pixels.iter().zip(&theirs.pixels)) {
        let same = a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= leeway);
        assert!(same, "at {},{} we have {a:?} and Tiled {b:?}", at % ours.width, at / ours.width);
    }
    project
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer"]
fn flipped_tiles_from_a_sheet_with_spacing_and_from_a_collection() {
    let layers = cells("ground", &[1, 2, 3, 5, 8, 9, 12]) + &cells("props", &[13, 0, 17, 0, 18]);
    let objects = r#"<objectgroup><object id="1" gid="13" x="8" y="9" width="12" height="20"/>
        <object id="2" gid="2147483653" x="30" y="30" width="8" height="8"/></objectgroup>"#;
    let project = assert_drawn_as_by_tiled(&(layers + objects), 0);

    // The command finds the images from the packed folder, and by their names from any other.
    for folder in ["game", "game/art", "."] {
        assert_eq!(project.ok(&format!("render game.tv --images {folder} -o ours.png")).err, "");
        let [ours, theirs] =
            ["ours.png", "tiled.png"].map(|file| image::open(project.path(file)).unwrap().into_rgba8());
        assert_eq!(ours.dimensions(), theirs.dimensions());
        assert!(ours.pixels().zip(theirs.pixels()).all(|(ours, theirs)| theirs[3] == 0 || ours == theirs));
    }
}

#[test]
fn render_takes_a_tilesets_image_by_its_name_and_warns_of_one_that_is_missing() {
    let (project, world, sheet) =
        (Project::new(), World::new().unwrap(), Image::from_fn(8, 4, |x, y| [x as u8, y as u8, 9, 255]));
    let floor = world.create_floor("room").unwrap();
    let tileset = |name: &str, first| tilevault::Tileset { name: name.into(), first, count: 2, columns: 2 };
    floor.add_tileset(tileset("Žluť", 1)).and(floor.add_tileset(tileset("lost", 3))).unwrap();
    floor.create_layer(0, 2, 1).unwrap().write(tilevault::Rect::new(0, 0, 2, 1), &[2u32, 3]).unwrap();
    project
        .write("room.tv", world.save(tilevault::Level::Low).unwrap())
        .write("art/z\u{30c}lut\u{30c}.PNG", sheet.encode());
    let ran = project.ok("render room.tv --images art --scale 4 -o room.png");
    assert_eq!((ran.err.lines().count(), ran.err.contains("\"lost.png\" get colours")), (1, true));
    assert_eq!(image::open(project.path("room.png")).unwrap().into_rgba8().get_pixel(1, 2).0, [5, 2, 9, 255]);
    project.fails("render room.tv --images room.tv -o room.png", &["takes a folder"]);
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer"]
fn groups_with_offsets_image_layers_and_objects_between_the_layers() {
    let (ground, roof, hidden) =
        (cells("ground", &[1, 6, 11]), cells("roof", &[0, 4, 0]), cells("hidden", &[2]));
    let layers = format!(
        r#"<imagelayer name="sky" offsetx="-4" offsety="2"><image source="../art/sky.png"/></imagelayer>
           <group offsetx="5" offsety="-3">{ground}<group offsetx="2" offsety="9">
             <objectgroup name="things" offsetx="-1"><object id="1" gid="13" x="8" y="9"/>
               <object id="2" gid="2147483661" x="12" y="4"/><object id="3" gid="1073741829" x="10" y="20"/></objectgroup>
             {roof}</group></group>
           <objectgroup name="things" draworder="index">
             <object id="4" gid="7" x="30" y="30"/><object id="5" gid="8" x="33" y="27"/></objectgroup>
           <group visible="0">{hidden}</group>"#
    );
    assert_drawn_as_by_tiled(&layers, 0);
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer"]
fn the_opacities_and_tints_of_groups_multiply() {
    let (mist, glow) = (cells("mist", &[1, 0, 6]), cells("glow", &[0, 4, 0]));
    let layers = format!(
        r##"<imagelayer name="sky"><image source="../art/sky.png"/></imagelayer>
            <group opacity="0.5"><group opacity="0.8">{mist}</group></group>
            <group tintcolor="#ff8040"><group tintcolor="#80ffc0">{glow}</group></group>"##
    );
    // Qt blends in whole numbers, and rounds at each step.
    assert_drawn_as_by_tiled(&layers, 2);
}
