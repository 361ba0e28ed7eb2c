//! Floors, layers and cells.

use std::collections::BTreeSet;

use anyhow::Result;
use tilevault::internals::delta::{Fate, FloorDelta, LayerDelta};
use tilevault::internals::grid::{Cells, Grid, Keep, NO_TILE, NotesDelta, Rect, Shape};
use tilevault::internals::state::Tileset;

use super::node::{Members, Node};

pub fn fate(node: Node) -> Result<Fate> {
    node.one_of(&[Fate::Changed, Fate::New, Fate::Removed])
}

pub fn floors(node: Node) -> Result<Vec<FloorDelta>> {
    let mut seen = BTreeSet::new();
    node.each(|node| {
        let floor = node.object(floor)?;
        node.ensure(
            seen.insert((floor.id.clone(), floor.fate == Fate::Removed)),
            "this floor is given twice",
        )?;
        Ok(floor)
    })
}

fn floor(members: &mut Members) -> Result<FloorDelta> {
    let mut floor = FloorDelta {
        id: members.required("id")?.name()?,
        fate: fate(members.required("change")?)?,
        fingerprint: members.or_default("fingerprint", Node::whole)?,
        moved: members.or_default("moved", Node::flag)?,
        background: members.maybe("background", Node::whole)?,
        active: members.maybe("active", Node::flag)?,
        tilesets: members.maybe("tilesets", |list| list.each(|node| node.object(tileset)))?,
        layers: Vec::new(),
    };
    let mut seen = BTreeSet::new();
    floor.layers = members.list("layers", |node| {
        let layer = node.object(|members| layer(node, members))?;
        node.ensure(seen.insert(rank(&layer)), "another layer has this z").map(|()| layer)
    })?;
    floor.layers.sort_by_key(rank);
    if floor.fate == Fate::New {
        // A save leaves out what a new floor has anyway.
        floor.background.take_if(|tile| *tile == 0);
        floor.active.take_if(|is_active| !*is_active);
        floor.tilesets.take_if(|tilesets| tilesets.is_empty());
    }
    Ok(floor)
}

/// A layer that was replaced is there as removed and then as new.
fn rank(layer: &LayerDelta) -> (i32, bool) {
    (layer.z, layer.fate != Fate::Removed)
}

fn tileset(members: &mut Members) -> Result<Tileset> {
    Ok(Tileset {
        name: members.required("name")?.name()?,
        first: members.required("first_id")?.whole()?,
        count: members.required("count")?.whole()?,
        columns: members.required("columns")?.whole()?,
    })
}

fn dense([width, height]: [Node; 2]) -> Result<Shape> {
    width.place(Shape::dense(width.whole()?, height.whole()?))
}

fn shape(members: &mut Members) -> Result<Shape> {
    if let Some(keep) = members.optional("generated") {
        return keep.one_of(&[Keep::Edits, Keep::Squares]).map(Shape::Generated);
    }
    match members.optional("empty_tile") {
        Some(empty) => Ok(Shape::Sparse { empty: empty.whole()? }),
        None => dense([members.required("width")?, members.required("height")?]),
    }
}

fn layer(node: Node, members: &mut Members) -> Result<LayerDelta> {
    let (z, fate) = (members.required("z")?.whole()?, fate(members.required("change")?)?);
    let shape = shape(members)?;
    let mut layer = LayerDelta::blank(z, fate, members.maybe("name", Node::name)?, shape);
    if fate == Fate::Changed {
        layer.renamed = members
            .nullable("renamed_to")
            .map(|name| name.present().map(Node::name).transpose())
            .transpose()?;
        if let Some(before) = members.maybe("resized_from", |size| dense(size.tuple()?))? {
            node.ensure(!shape.is_sparse() && !shape.is_generated(), "only a dense layer can be resized")?;
            (layer.shape, layer.resized) = (before, Some(shape));
        }
    }
    layer.cells = match (fate, shape, members.optional("cells")) {
        (Fate::New, Shape::Dense { width, height }, None) => rows(members.required("tiles")?, width, height)?,
        (.., listed) => {
            listed.map(|list| list.each(|node| cell(node, shape))).transpose()?.unwrap_or_default()
        }
    };
    node.ensure(fate != Fate::Removed || layer.cells.is_empty(), "a removed layer has no cells")?;
    if shape.has_notes() && fate != Fate::Removed {
        layer.notes = Some(Box::new(notes(members)?));
    }
    Ok(layer)
}

fn cell(node: Node, shape: Shape) -> Result<(i32, i32, u32)> {
    let [x, y, tile] = node.tuple()?;
    let (x, y): (i32, i32) = (x.whole()?, y.whole()?);
    if let Shape::Dense { width, height } = shape {
        let is_inside =
            (0..i64::from(width)).contains(&x.into()) && (0..i64::from(height)).contains(&y.into());
        node.ensure(is_inside, format_args!("the cell {x},{y} lies outside the layer's {width}x{height}"))?;
    }
    let shows_terrain = shape.is_generated() && tile.present().is_none();
    Ok((x, y, if shows_terrain { NO_TILE } else { tile.whole()? }))
}

fn rows(node: Node, width: u32, height: u32) -> Result<Cells> {
    let (rows, shape) = (node.items()?, Shape::Dense { width, height });
    node.ensure(
        rows.len() == height as usize,
        format_args!("it has {} rows, and the height is {height}", rows.len()),
    )?;
    let mut grid = Grid::new(shape);
    for (y, row) in (0..).zip(rows) {
        let tiles: Vec<u32> = row.each(Node::whole)?;
        row.ensure(
            tiles.len() == width as usize,
            format_args!("it has {} tiles, and the width is {width}", tiles.len()),
        )?;
        row.place(grid.write(Rect::new(0, y, width, 1), &tiles, tiles.len()))?;
    }
    Ok(Grid::new(shape).changes_to(&grid))
}

fn notes(members: &mut Members) -> Result<NotesDelta> {
    let pins = members.list("pins", |pin| {
        let [x, y, is_pinned] = pin.tuple()?;
        Ok((x.whole()?, y.whole()?, is_pinned.flag()?.into()))
    })?;
    let grounds = members.list("grounds", |ground| {
        let [column, row, checksum] = ground.tuple()?;
        Ok(((row.whole()?, column.whole()?), checksum.whole()?))
    })?;
    Ok(NotesDelta { pins, grounds })
}
