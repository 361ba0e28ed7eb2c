//! Tells whether a map and its export are the same map. Tiled rounds to 6 digits in TMX, and to 15 in JSON.

use super::model::{Floor, Object, Property};

pub fn agree(a: &Floor, b: &Floor) -> bool {
    a.tilesets == b.tilesets && a.layers == b.layers && pairwise(&a.objects, &b.objects, objects_agree)
}

fn pairwise<T>(
    a: impl IntoIterator<Item = T>,
    b: impl IntoIterator<Item = T>,
    agree: impl Fn(T, T) -> bool,
) -> bool {
    let mut b = b.into_iter();
    a.into_iter().all(|a| b.next().is_some_and(|b| agree(a, b))) && b.next().is_none()
}

fn objects_agree(a: &Object, b: &Object) -> bool {
    let numbers = |object: &Object| [object.x, object.y, object.width, object.height, object.rotation];
    (&a.key, &a.class, &a.name, &a.layer, a.tile) == (&b.key, &b.class, &b.name, &b.layer, b.tile)
        && pairwise(numbers(a), numbers(b), numbers_agree)
        && pairwise(&a.properties, &b.properties, |a, b| a.0 == b.0 && properties_agree(a.0, a.1, b.1))
}

fn properties_agree(name: &str, a: &Property, b: &Property) -> bool {
    match (a, b) {
        (Property::Float(a), Property::Float(b)) => numbers_agree(*a, *b),
        // JSON gives a class's members no types, so a whole float reads as an integer.
        (Property::Float(a), Property::Int(b)) | (Property::Int(b), Property::Float(a)) => *a == *b as f64,
        (Property::String(a), Property::String(b)) if name == "@points" => {
            pairwise(a.split([' ', ',']), b.split([' ', ',']), |a, b| {
                a == b || a.parse().ok().zip(b.parse().ok()).is_some_and(|(a, b)| numbers_agree(a, b))
            })
        }
        _ => a == b,
    }
}

fn numbers_agree(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= a.abs().max(b.abs()) * 5.001e-6
}
