//! The undo and redo stacks. A copy shares its storage, so a call can cheaply keep one to go back to.

use super::State;
use crate::base::Trie;
use std::ops::Range;
use triomphe::Arc;

const DEFAULT_LIMIT: usize = 20;

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Undo => Self::Redo,
            Self::Redo => Self::Undo,
        }
    }
}

#[derive(Clone, Default)]
struct Stack {
    states: Trie<Arc<State>>,
    /// The keys of `states`, from the oldest to the newest.
    keys: Range<u64>,
}

impl Stack {
    fn len(&self) -> usize {
        (self.keys.end - self.keys.start) as usize
    }

    fn newest(&self) -> Option<&Arc<State>> {
        self.states.get(self.keys.clone().next_back()?)
    }

    fn push(&mut self, state: Arc<State>) {
        self.states.insert(self.keys.end, state);
        self.keys.end += 1;
    }

    fn drop_newest(&mut self) {
        if let Some(key) = self.keys.next_back() {
            self.states.remove(key);
        }
    }

    fn keep_newest(&mut self, count: usize) {
        while self.len() > count {
            self.states.remove(self.keys.start);
            self.keys.start += 1;
        }
    }
}

/// Tells the running threads apart. Unlike `std::thread::current`, it allocates nothing on a game's thread.
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

/// An undo or redo that has been taken, and is not yet entered in the stacks.
#[derive(Clone)]
struct PendingStep {
    direction: Direction,
    left: Arc<State>,
}

#[derive(Clone)]
pub struct History {
    stacks: [Stack; 2],
    /// It waits for the next use of the stacks. By then its call's backup is gone, so nothing has to be copied.
    pending: Option<PendingStep>,
    limit: usize,
    /// Rises with each edit.
    revision: u64,
    /// The thread that made the last edit.
    editor: usize,
    /// The earliest revision to which `editor` may go back.
    revocable_to: u64,
}

impl Default for History {
    fn default() -> Self {
        Self {
            stacks: Default::default(),
            pending: None,
            limit: DEFAULT_LIMIT,
            revision: 0,
            editor: 0,
            revocable_to: 0,
        }
    }
}

impl History {
    pub fn steps(&mut self, direction: Direction) -> usize {
        self.stack(direction).len()
    }

    /// The state that one step in this direction leads to.
    pub fn next(&mut self, direction: Direction) -> Option<&Arc<State>> {
        self.stack(direction).newest()
    }

    /// A copy to go back to.
    #[must_use]
    pub fn backup(&mut self) -> Self {
        self.enter_pending_step();
        self.clone()
    }

    /// Records that the world has left `present` for the state that [`Self::next`] gave.
    pub fn step(&mut self, direction: Direction, present: Arc<State>) {
        self.enter_pending_step();
        self.pending = Some(PendingStep { direction, left: present });
        self.count_edit();
        self.make_edits_final();
    }

    /// Records that the world has become another game, to which the steps so far do not belong.
    pub fn start_over(&mut self) {
        self.clear();
        self.make_edits_final();
    }

    pub fn checkpoint(&mut self, state: State) {
        *self.stack(Direction::Redo) = Stack::default();
        self.push(Direction::Undo, Arc::new(state));
        self.count_edit();
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.enter_pending_step();
        self.limit = limit;
        for stack in self.stacks.iter_mut() {
            stack.keep_newest(limit);
        }
        self.count_edit();
    }

    pub fn clear(&mut self) {
        self.stacks = Default::default();
        self.pending = None;
        self.count_edit();
    }

    /// Becomes `earlier` again, unless that would take back another thread's edit or a move of the world.
    pub fn take_back_own_edits(&mut self, earlier: Self) {
        let is_revocable = (self.revocable_to..self.revision).contains(&earlier.revision);
        if is_revocable && self.editor == this_thread() {
            *self = earlier;
        }
    }

    fn stack(&mut self, direction: Direction) -> &mut Stack {
        self.enter_pending_step();
        &mut self.stacks[direction as usize]
    }

    fn enter_pending_step(&mut self) {
        if let Some(PendingStep { direction, left }) = self.pending.take() {
            self.stacks[direction as usize].drop_newest();
            self.push(direction.opposite(), left);
        }
    }

    fn push(&mut self, direction: Direction, state: Arc<State>) {
        let stack = &mut self.stacks[direction as usize];
        stack.push(state);
        stack.keep_newest(self.limit);
    }

    fn count_edit(&mut self) {
        let thread = this_thread();
        if self.editor != thread {
            self.editor = thread;
            self.make_edits_final();
        }
        self.revision += 1;
    }

    fn make_edits_final(&mut self) {
        self.revocable_to = self.revision;
    }
}
