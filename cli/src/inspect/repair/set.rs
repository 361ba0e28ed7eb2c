//! `tilevault set`.

use anyhow::{Context, Result, bail, ensure};
use tilevault::internals::entity::{Id, SchemaRef};
use tilevault::internals::format::Save;
use tilevault::internals::state_of;
use tilevault::{Entity, FieldKind, Form, Keep, Optional, Rect, Shape, TypeInfo, Value};

use super::{Files, Repair};
use crate::inspect::describe;
use crate::inspect::from_json::node::Node;
use crate::inspect::from_json::{types, values};
use crate::outcome::Outcome;

/// Change a variable, a cell or a component's field, and keep all else
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("what").required(true).multiple(true),
    after_help = "\
Examples:
  tilevault set player.sav --baseline maps.tv --variable gold 100 -o fixed.sav
  tilevault set player.sav --baseline maps.tv --cell cellar ground 3 4 17 -o fixed.sav
  tilevault set player.sav --baseline maps.tv --field hero stats health 20 -o fixed.sav

Each may be repeated. A value is written as `export` prints it, and a text needs no quotes."
)]
pub struct Set {
    #[command(flatten)]
    files: Files,
    /// A variable, which keeps its type if it is there
    #[arg(long = "variable", value_names = ["NAME", "VALUE"], allow_hyphen_values = true, group = "what")]
    variables: Vec<String>,
    /// A cell of a layer, which is given by its name or its z
    #[arg(long = "cell", value_names = ["FLOOR", "LAYER", "X", "Y", "TILE"], allow_hyphen_values = true, group = "what")]
    cells: Vec<String>,
    /// A field of an entity's component. ENTITY is a key or an id in hex, and a list's field is INDEX.NAME
    #[arg(long = "field", value_names = ["ENTITY", "TYPE", "FIELD", "VALUE"], allow_hyphen_values = true, group = "what")]
    fields: Vec<String>,
}

/// A square of a generated layer, under which the command has put a stand-in for the game's terrain.
struct Guessed<'a> {
    floor: &'a str,
    z: i32,
    row_and_column: (i32, i32),
}

impl Set {
    pub fn run(&self) -> Result<Outcome> {
        let (mut repair, mut guessed) = (self.files.open()?, Vec::new());
        for [name, value] in self.variables.as_chunks().0 {
            change(&mut repair, format!("variable {name:?}"), |repair| set_variable(repair, name, value))?;
        }
        for cell @ [floor, layer, x, y, _] in self.cells.as_chunks().0 {
            let what = format!("floor {floor:?}, layer {layer:?}, cell {x},{y}");
            change(&mut repair, what, |repair| set_cell(repair, cell, &mut guessed))?;
        }
        for field @ [entity, key, name, _] in self.fields.as_chunks().0 {
            change(&mut repair, format!("entity {entity:?}, {key}.{name}"), |repair| {
                set_field(repair, field)
            })?;
        }
        repair.write(|save| guessed.iter().for_each(|square| square.forget_ground(save)))
    }
}

/// `set` gives the old value and the new one.
fn change(repair: &mut Repair, what: String, set: impl FnOnce(&Repair) -> Result<[String; 2]>) -> Result<()> {
    let [old, new] = set(repair).with_context(|| format!("cannot set {what}"))?;
    repair.done.push(format!("{what}: {old} -> {new}"));
    Ok(())
}

/// Reads what was typed as JSON, or as a text if one is wanted or it is no JSON.
fn typed<T>(text: &str, wants_text: bool, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    let quoted = serde_json::to_string(text)?;
    let as_json = Node::parse(text).ok().filter(|_| !wants_text);
    read(as_json.map_or_else(|| Node::parse(&quoted), Ok)?.without_place())
}

fn set_variable(repair: &Repair, name: &str, text: &str) -> Result<[String; 2]> {
    let old = repair.world.variable::<Value>(name).optional()?;
    let new = typed(text, matches!(old, Some(Value::String(_))), |given| match old {
        Some(Value::Int(_)) => given.whole().map(Value::Int),
        Some(Value::Float(_)) => given.float().map(Value::Float),
        Some(Value::Bool(_)) => given.flag().map(Value::Bool),
        Some(Value::Bytes(_)) => Ok(Value::Bytes(values::bytes(given)?.into())),
        _ => values::value(given, text.contains('.') && !given.is_text()),
    })?;
    repair.world.set_variable(name, new.clone())?;
    Ok([old, Some(new)].map(|value| value.map_or("none".into(), |value| describe::value(&value).to_string())))
}

fn set_cell<'a>(
    repair: &Repair,
    [floor, layer, x, y, tile]: &'a [String; 5],
    guessed: &mut Vec<Guessed<'a>>,
) -> Result<[String; 2]> {
    let (x, y): (i32, i32) = (typed(x, false, |x| x.whole())?, typed(y, false, |y| y.whole())?);
    let (layer, tile): (_, u32) = (repair.layer(floor, layer)?, typed(tile, false, |tile| tile.whole())?);
    let old = layer.get(x, y).map_or("terrain".into(), |old| old.to_string());
    let square = Rect::new(x & !15, y & !15, 16, 16);
    match layer.shape()? {
        Shape::Generated { keep: Keep::Edits } => {
            // Any terrain will do that differs from the tile, which makes the cell an edit.
            layer.supply(square, &[u32::from(tile == 0); 256])?;
            layer.set(x, y, tile)?;
            layer.evict(square)?;
            guessed.push(Guessed { floor, z: layer.z()?, row_and_column: (y >> 4, x >> 4) });
        }
        Shape::Generated { .. } if layer.needs_supply(square)? => {
            bail!("this layer keeps whole squares, and only the game can generate the rest of this one")
        }
        _ => _ = layer.set(x, y, tile)?,
    }
    Ok([old, tile.to_string()])
}

impl Guessed<'_> {
    /// Otherwise the game would take its own terrain for that of another generator.
    fn forget_ground(&self, save: &mut Save) {
        let floors = save.delta.floors.iter_mut().filter(|floor| *floor.id == *self.floor);
        for layer in floors.flat_map(|floor| &mut floor.layers).filter(|layer| layer.z == self.z) {
            layer.notes.iter_mut().for_each(|notes| _ = notes.grounds.insert(self.row_and_column, 0));
        }
    }
}

fn set_field(repair: &Repair, [entity, key, path, text]: &[String; 4]) -> Result<[String; 2]> {
    let entity = repair.entity(entity)?;
    let schema = type_of_component(repair, entity, key)?;
    let (index, name) = match path.split_once('.').filter(|_| schema.form == Form::List) {
        Some((index, name)) => (index.parse::<usize>().ok(), name),
        None => ((schema.form == Form::Fixed).then_some(0), &**path),
    };
    let index = index.context("the component is a list, so type the field as INDEX.NAME")?;
    let names = || Vec::from_iter(schema.fields.iter().map(|field| &field.name));
    let field = schema.fields.iter().find(|field| *field.name == *name);
    let field = field.with_context(|| format!("the type has only the fields {:?}", names()))?;

    let info = TypeInfo::new(key, schema.form, schema.size).version(schema.version);
    let register = || repair.world.register_type(schema.fields.iter().cloned().fold(info, TypeInfo::field));
    let of_type = repair.world.find_type(key).or_else(|_| register())?;
    let mut value = of_type.get_bytes(entity)?;
    let mut elements = value.chunks_mut(schema.size as usize);
    let count = elements.len();
    let bytes = &mut elements.nth(index).with_context(|| format!("the list has {count} elements, from 0"))?
        [field.range()];
    let old = describe::fields::field(field, bytes);
    typed(text, field.kind == FieldKind::Text, |given| types::write_field(field, given, bytes))?;
    let new = describe::fields::field(field, bytes);
    of_type.set_bytes(entity, &value)?;
    Ok([old, new].map(|value| value.to_string()))
}

fn type_of_component(repair: &Repair, entity: Entity, key: &str) -> Result<SchemaRef> {
    let snapshot = repair.world.snapshot()?;
    let spot = state_of(&snapshot).entities.locate_loaded(Id(entity.to_bits()))?;
    let schemas = Vec::from_iter(spot.columns().map(|column| &column.schema));
    let keys = || Vec::from_iter(schemas.iter().map(|schema| &schema.key));
    let schema = schemas.iter().find(|schema| *schema.key == *key);
    let schema = schema.with_context(|| format!("the entity has only the components {:?}", keys()))?;
    ensure!(
        schema.is_described(),
        "the game has not described this type's fields; change its bytes with export and import"
    );
    Ok(SchemaRef::clone(schema))
}
