//! What keeps unloaded entities safe: the world's receipts, and the refusal to replace their only copy.

mod only_copy;
mod receipts;
