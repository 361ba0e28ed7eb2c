//! Variables.

use super::arguments::{check_text, name};
use super::snapshot::Snapshot;
use super::world::World;
use crate::base::error::{Kind, Result, error};
use crate::base::limits::{MAX_VALUE_BYTES, check_size};
use crate::state::Value;
use std::sync::Arc;

/// What a variable or a property can be read as.
pub trait FromValue: Sized {
    /// It fails with [`WrongType`](crate::ErrorKind::WrongType) for a value of another type.
    fn from_value(value: &Value) -> Result<Self>;
}

macro_rules! from_value {
    ($($type:ty: $read:expr;)+) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Result<Self> {
                let read: fn(&Value) -> Result<Self> = $read;
                read(value)
            }
        }
    )+};
}

from_value! {
    Value: |value| Ok(value.clone());
    i64: Value::int;
    f64: Value::float;
    bool: Value::bool;
    String: |value| value.string().map(str::to_owned);
    Vec<u8>: |value| value.bytes().map(<[u8]>::to_vec);
}

/// Reads an integer as a float too, as editors do not always tell the two apart.
pub(super) fn read_property<T: FromValue>(value: &Value) -> Result<T> {
    T::from_value(value).or_else(|error| match value {
        Value::Int(whole) if error.kind() == Kind::WrongType => {
            T::from_value(&Value::Float(*whole as f64)).or(Err(error))
        }
        _ => Err(error),
    })
}

pub(super) fn check_value(value: &Value) -> Result {
    match value {
        Value::String(text) => check_text("the value", text),
        Value::Bytes(bytes) => check_size("the value", bytes.len(), MAX_VALUE_BYTES),
        _ => Ok(()),
    }
}

fn read_found<R>(name: &str, found: Option<&Value>, read: impl FnOnce(&Value) -> Result<R>) -> Result<R> {
    let value = found.ok_or_else(|| error!(NotFound, "there is no variable {name:?}"))?;
    read(value).map_err(|error| error.within(format_args!("variable {name:?}")))
}

impl Snapshot {
    /// What [`World::variable`] gave when the snapshot was taken.
    pub fn variable<T: FromValue>(&self, name: &str) -> Result<T> {
        read_found(name, self.0.state.variables.get(name), T::from_value)
    }
}

impl World {
    /// Sets a variable, whatever its type was. Variables are saved where they differ from the baseline's.
    ///
    /// ```
    /// use tilevault::{Optional, World};
    ///
    /// let world = World::new()?;
    /// world.set_variable("hero", "Ada")?;
    /// assert_eq!(world.variable::<String>("hero")?, "Ada");
    /// assert_eq!(world.variable::<bool>("met the king").optional()?, None);
    /// # Ok::<(), tilevault::Error>(())
    /// ```
    pub fn set_variable(&self, name: &str, value: impl Into<Value>) -> Result {
        let value = value.into();
        check_value(&value)?;
        self.replace_variable(name, |_| Ok(value))?;
        Ok(())
    }

    /// A variable, which must be there and of this type.
    pub fn variable<T: FromValue>(&self, name: &str) -> Result<T> {
        self.read_variable(name, T::from_value)
    }

    pub(crate) fn read_variable<R>(&self, name: &str, read: impl FnOnce(&Value) -> Result<R>) -> Result<R> {
        read_found(name, self.look(|state| state.variables.get(name).cloned())?.as_ref(), read)
    }

    /// Adds to an integer, which starts from 0 if it is not there, and gives the sum. An overflow is an error.
    pub fn add_to_int(&self, name: &str, amount: i64) -> Result<i64> {
        let add = |old: Option<&Value>| {
            let old = old.map_or(Ok(0), Value::int)?;
            old.checked_add(amount)
                .map(Value::Int)
                .ok_or_else(|| error!(DoesNotFit, "{old} + {amount} overflows"))
        };
        self.replace_variable(name, add)?.int()
    }

    /// Adds to a float, which starts from 0 if it is not there, and gives the sum.
    pub fn add_to_float(&self, name: &str, amount: f64) -> Result<f64> {
        self.replace_variable(name, |old| Ok(Value::Float(old.map_or(Ok(0.0), Value::float)? + amount)))?
            .float()
    }

    fn replace_variable(
        &self,
        text: &str,
        new: impl FnOnce(Option<&Value>) -> Result<Value>,
    ) -> Result<Value> {
        let name = name("name", text)?;
        self.beside_floors(|live| {
            let value = new(live.state.variables.get(&name))
                .map_err(|error| error.within(format_args!("variable {name:?}")))?;
            live.state.set_variable(&name, Some(value.clone()));
            Ok(value)
        })
    }

    /// Removes a variable, if it is there.
    pub fn remove_variable(&self, name: &str) -> Result {
        self.beside_floors(|live| {
            live.state.set_variable(&name.into(), None);
            Ok(())
        })
    }

    /// The variables' names, in the order of their bytes.
    pub fn variable_names(&self) -> Result<Vec<Arc<str>>> {
        self.look(|state| state.variables.names())
    }
}
