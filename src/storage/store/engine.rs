//! What a store needs of the place that holds its bytes.

use crate::base::error::Result;
use crate::format::pages::PageId;

/// An immutable piece of a save.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// It follows from the bytes.
    pub id: PageId,
    /// Mostly a few hundred, and seldom more than 64 KiB.
    pub bytes: Vec<u8>,
}

/// Storage for a [`Store`](crate::Store): pages by their ids, and for each name of a save the id of its root page.
///
/// Any thread may call, and [`Self::get_page`] may be called while another call runs. No method may use the store.
pub trait StoreEngine: Send + Sync {
    /// A page's bytes, if it is there.
    fn get_page(&self, id: &PageId) -> Result<Option<Vec<u8>>>;

    /// Adds pages. One that is there with other bytes is damaged, and must be replaced. They need not survive a crash
    /// before the next [`Self::swap_root`].
    fn put_pages(&self, pages: &[Page]) -> Result;

    /// The next ids in rising order, at most `most`. Giving none ends the list.
    fn list_pages(&self, after: Option<&PageId>, most: usize) -> Result<Vec<PageId>>;

    /// Deletes pages. One that is not there is no error.
    fn delete_pages(&self, ids: &[PageId]) -> Result;

    /// The root of a name, if it has one.
    fn get_root(&self, name: &str) -> Result<Option<PageId>>;

    /// All names with their roots, in any order.
    fn list_roots(&self) -> Result<Vec<(String, PageId)>>;

    /// Adds `pages`, and gives the name the root `new` if it still has `expected`. `None` stands for no such name.
    /// It gives false if the name has another root.
    ///
    /// The change of the name is atomic. Before it can survive a crash, all pages that were added must. When it returns,
    /// all of it does.
    fn swap_root(
        &self,
        name: &str,
        expected: Option<&PageId>,
        new: Option<&PageId>,
        pages: &[Page],
    ) -> Result<bool>;

    /// Runs `work` while no other process has the store open, or gives false at once if one has.
    fn run_alone(&self, work: &mut dyn FnMut() -> Result) -> Result<bool> {
        work().map(|()| true)
    }

    /// Runs in the last step of reclaiming, if any step deleted pages. This is the time to close the gaps that they left.
    fn compact(&self) -> Result {
        Ok(())
    }

    /// Runs when a [`Store`](crate::Store) is dropped. A world may keep the engine for longer, so this is the time to
    /// leave the storage in a state in which it can be copied.
    fn tidy(&self) {}

    /// A number that changes whenever other processes may have deleted pages although the store is open here, as while
    /// a connection was lost.
    fn lapses(&self) -> u64 {
        0
    }
}
