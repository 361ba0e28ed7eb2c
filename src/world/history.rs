//! The undo and redo stacks.

use super::State;
use std::collections::VecDeque;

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

pub struct History {
    stacks: [VecDeque<State>; 2],
    limit: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { stacks: Default::default(), limit: 20 }
    }
}

impl History {
    pub fn steps(&self, direction: Direction) -> usize {
        self.stacks[direction as usize].len()
    }

    pub fn push(&mut self, direction: Direction, state: State) {
        self.stacks[direction as usize].push_back(state);
        self.set_limit(self.limit);
    }

    pub fn pop(&mut self, direction: Direction) -> Option<State> {
        self.stacks[direction as usize].pop_back()
    }

    pub fn checkpoint(&mut self, state: State) {
        self.stacks[Direction::Redo as usize].clear();
        self.push(Direction::Undo, state);
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        for stack in &mut self.stacks {
            stack.drain(..stack.len().saturating_sub(limit));
        }
    }

    pub fn clear(&mut self) {
        self.stacks.iter_mut().for_each(VecDeque::clear);
    }
}
