//! The statements that make, read and write the tables. All stores of a schema share them, and names are only ever values.

use super::failure::Fault;
use crate::base::error::{ensure, error};
use crate::format::pages::PageId;
use crate::storage::store::Page;
use postgres::types::{FromSql, Type};
use postgres::{Client, Row, Transaction};

type Result<T = ()> = std::result::Result<T, Fault>;

const VERSION: i32 = 1;

/// It runs as one transaction. The lock is there because IF NOT EXISTS fails if two try at once.
const SCHEMA: &str = r#"
    SELECT pg_advisory_xact_lock(1414951796, 0);
    CREATE TABLE IF NOT EXISTS tilevault_stores (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text COLLATE "C" NOT NULL UNIQUE,
        version integer NOT NULL);
    CREATE TABLE IF NOT EXISTS tilevault_saves (
        store integer, name text COLLATE "C", root bytea NOT NULL, PRIMARY KEY (store, name));
    CREATE TABLE IF NOT EXISTS tilevault_pages (
        store integer, id bytea, bytes bytea NOT NULL, PRIMARY KEY (store, id))"#;

/// One store. Its two numbers are also the key of its advisory lock.
#[derive(Clone, Copy, PartialEq)]
pub struct Tables {
    /// The OID of `tilevault_stores`, which tells the schemas of one database apart.
    schema: i32,
    store: i32,
}

fn column<'a, T: FromSql<'a>>(row: &'a Row, index: usize) -> Result<T> {
    row.try_get(index).map_err(|cause| error!(Damaged, "a table of the store is misshapen: {cause}").into())
}

fn id(row: &Row, index: usize) -> Result<PageId> {
    let bytes: &[u8] = column(row, index)?;
    bytes.try_into().map_err(|_| error!(Damaged, "the store has an id of {} bytes", bytes.len()).into())
}

fn check_version(name: &str, version: i32) -> crate::base::error::Result {
    ensure!(
        version <= VERSION,
        NewerFormat,
        "the store {name:?} has version {version}, which needs a newer tilevault"
    );
    ensure!(version == VERSION, Damaged, "the store {name:?} is damaged: its version is {version}");
    Ok(())
}

impl Tables {
    pub fn find(client: &mut Client, name: &str) -> Result<Option<Self>> {
        if !Self::exist(client)? {
            return Ok(None);
        }
        let select = "SELECT tableoid::integer, id, version FROM tilevault_stores WHERE name = $1";
        let Some(row) = client.query_typed_opt(select, &[(&name, Type::TEXT)])? else { return Ok(None) };
        check_version(name, column(&row, 2)?)?;
        Ok(Some(Self { schema: column(&row, 0)?, store: column(&row, 1)? }))
    }

    fn exist(client: &mut Client) -> Result<bool> {
        column(&client.query_typed_one("SELECT to_regclass('tilevault_stores') IS NOT NULL", &[])?, 0)
    }

    /// Once the tables are there, a user needs no right to create any.
    pub fn create(client: &mut Client, name: &str) -> Result {
        if !Self::exist(client)? {
            client.batch_execute(SCHEMA)?;
        }
        let insert = "INSERT INTO tilevault_stores (name, version) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        client.execute_typed(insert, &[(&name, Type::TEXT), (&VERSION, Type::INT4)])?;
        Ok(())
    }

    fn call_with_key(self, client: &mut Client, function: &str) -> Result<Row> {
        let key = [(&self.schema as _, Type::INT4), (&self.store as _, Type::INT4)];
        Ok(client.query_typed_one(&format!("SELECT {function}($1, $2)"), &key)?)
    }

    /// Tells others that the store is open, for as long as the connection lasts. It waits while one is alone.
    pub fn share(self, client: &mut Client) -> Result {
        self.call_with_key(client, "pg_advisory_lock_shared").map(drop)
    }

    pub fn unshare(self, client: &mut Client) -> Result {
        self.call_with_key(client, "pg_advisory_unlock_shared").map(drop)
    }

    /// A session's own shared lock is not in its way.
    pub fn try_lock(self, client: &mut Client) -> Result<bool> {
        column(&self.call_with_key(client, "pg_try_advisory_lock")?, 0)
    }

    pub fn unlock(self, client: &mut Client) -> Result {
        self.call_with_key(client, "pg_advisory_unlock").map(drop)
    }

    pub fn get_page(self, client: &mut Client, id: &PageId) -> Result<Option<Vec<u8>>> {
        let select = "SELECT bytes FROM tilevault_pages WHERE store = $1 AND id = $2";
        let row = client.query_typed_opt(select, &[(&self.store, Type::INT4), (&&id[..], Type::BYTEA)])?;
        row.map(|row| column(&row, 0)).transpose()
    }

    pub fn put_pages(self, all: &mut Transaction, pages: &[Page]) -> Result {
        let insert = "INSERT INTO tilevault_pages AS page (store, id, bytes) SELECT $1, * FROM unnest($2, $3)
                      ON CONFLICT (store, id) DO UPDATE SET bytes = excluded.bytes WHERE page.bytes <> excluded.bytes";
        let (ids, bytes): (Vec<_>, Vec<_>) = pages.iter().map(|page| (&page.id[..], &page.bytes[..])).unzip();
        if !pages.is_empty() {
            let values = [
                (&self.store as _, Type::INT4),
                (&ids as _, Type::BYTEA_ARRAY),
                (&bytes as _, Type::BYTEA_ARRAY),
            ];
            all.execute_typed(insert, &values)?;
        }
        Ok(())
    }

    pub fn list_pages(self, client: &mut Client, after: Option<&PageId>, most: usize) -> Result<Vec<PageId>> {
        let select = "SELECT id FROM tilevault_pages WHERE store = $1 AND id > $2 ORDER BY id LIMIT $3";
        let (after, most) = (after.map_or(&[][..], |id| id), i64::try_from(most).unwrap_or(i64::MAX));
        let rows = client
            .query_typed(select, &[(&self.store, Type::INT4), (&after, Type::BYTEA), (&most, Type::INT8)])?;
        rows.iter().map(|row| id(row, 0)).collect()
    }

    pub fn delete_pages(self, client: &mut Client, ids: &[PageId]) -> Result {
        let delete = "DELETE FROM tilevault_pages WHERE store = $1 AND id = ANY($2)";
        let ids = Vec::from_iter(ids.iter().map(|id| &id[..]));
        client.execute_typed(delete, &[(&self.store, Type::INT4), (&ids, Type::BYTEA_ARRAY)])?;
        Ok(())
    }

    pub fn get_root(self, client: &mut Client, name: &str) -> Result<Option<PageId>> {
        let select = "SELECT root FROM tilevault_saves WHERE store = $1 AND name = $2";
        let row = client.query_typed_opt(select, &[(&self.store, Type::INT4), (&name, Type::TEXT)])?;
        row.map(|row| id(&row, 0)).transpose()
    }

    pub fn list_roots(self, client: &mut Client) -> Result<Vec<(String, PageId)>> {
        let select = "SELECT name, root FROM tilevault_saves WHERE store = $1";
        let rows = client.query_typed(select, &[(&self.store, Type::INT4)])?;
        rows.iter().map(|row| Ok((column(row, 0)?, id(row, 1)?))).collect()
    }

    /// Each statement waits for another writer of the name, and then judges by what that one left.
    pub fn swap_root(
        self,
        all: &mut Transaction,
        name: &str,
        expected: Option<&PageId>,
        new: Option<&PageId>,
    ) -> Result<bool> {
        let statement = match (expected, new) {
            (Some(_), Some(_)) => {
                "UPDATE tilevault_saves SET root = $4 WHERE store = $1 AND name = $2 AND root = $3"
            }
            (Some(_), None) => "DELETE FROM tilevault_saves WHERE store = $1 AND name = $2 AND root = $3",
            (None, Some(_)) => "INSERT INTO tilevault_saves VALUES ($1, $2, $4) ON CONFLICT DO NOTHING",
            (None, None) => {
                "SELECT WHERE NOT EXISTS (SELECT FROM tilevault_saves WHERE store = $1 AND name = $2)"
            }
        };
        let [expected, new] = [expected, new].map(|root| root.map(|root| &root[..]));
        let rows = all.execute_typed(
            statement,
            &[(&self.store, Type::INT4), (&name, Type::TEXT), (&expected, Type::BYTEA), (&new, Type::BYTEA)],
        )?;
        Ok(rows == 1)
    }
}
