// Snapshots of a world, undo and redo.
using System;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed unsafe partial class World
    {
        /// <summary>It copies no tiles and no entities.</summary>
        public Snapshot TakeSnapshot() => new Snapshot(Id((call, id) => tv_snapshot_take(Handle, id)), this);

        public void Restore(Snapshot snapshot) => Run(call => tv_world_restore(Handle, snapshot.Handle));

        /// <summary>What a renderer has to redraw.</summary>
        public Change[] ChangesSince(Snapshot snapshot) =>
            Change.ListOf(Id((call, id) => tv_changes_create_since(snapshot.Handle, Handle, id)));

        /// <summary>Remembers the state as the one to undo to. Call it before each move.</summary>
        public void Checkpoint() => Run(call => tv_history_checkpoint(Handle));

        /// <summary>Gives false if there is nothing to undo.</summary>
        public bool Undo() => Run(call => tv_history_undo(Handle), TV_ERROR_END);

        /// <summary>Gives false if there is nothing to redo.</summary>
        public bool Redo() => Run(call => tv_history_redo(Handle), TV_ERROR_END);

        public int UndoSteps
        {
            get { UIntPtr undo, redo; Check(tv_history_count(Handle, &undo, &redo)); return (int)undo; }
        }

        public int RedoSteps
        {
            get { UIntPtr undo, redo; Check(tv_history_count(Handle, &undo, &redo)); return (int)redo; }
        }

        /// <summary>A new world keeps 20 checkpoints.</summary>
        public void SetHistoryLimit(int steps) => Run(call => tv_history_set_limit(Handle, Size(steps)));

        public void ClearHistory() => Run(call => tv_history_clear(Handle));
    }
}
