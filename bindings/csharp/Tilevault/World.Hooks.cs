// Hooks, which run around saves, loads and snapshots.
using System;
using System.Runtime.InteropServices;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    [Flags]
    public enum HookMoments : uint
    {
        BeforeSave = TV_HOOK_BEFORE_SAVE,
        AfterSave = TV_HOOK_AFTER_SAVE,
        BeforeLoad = TV_HOOK_BEFORE_LOAD,
        AfterLoad = TV_HOOK_AFTER_LOAD,
        EntitySave = TV_HOOK_ENTITY_SAVE,
        EntityLoaded = TV_HOOK_ENTITY_LOADED,
        BeforeSnapshot = TV_HOOK_BEFORE_SNAPSHOT,
        AfterRestore = TV_HOOK_AFTER_RESTORE
    }

    public struct HookInfo
    {
        public HookMoments Moment;
        public SaveKind Kind;
        /// <summary>After a save or a load, this is Raw.TV_OK or the Raw.TV_ERROR_* that it ended with.</summary>
        public int Status;
        /// <summary>Whether the load has LoadFlags.AsNew.</summary>
        public bool AsNew;
        /// <summary>It is 0 except at the two moments of an entity.</summary>
        public ulong Entity;
    }

    public sealed unsafe partial class World
    {
        sealed class AddedHook : IDisposable
        {
            readonly World world;
            readonly IntPtr ticket;

            public AddedHook(World world, IntPtr ticket)
            {
                this.world = world;
                this.ticket = ticket;
            }

            public void Dispose()
            {
                // This fails only if the hook or its world is gone already.
                tv_hook_remove(world.Handle, hookCallback, (void*)ticket);
                world.Forget(ticket);
            }
        }

        static readonly tv_hook_fn runHook = RunHook;
        static readonly IntPtr hookCallback = Marshal.GetFunctionPointerForDelegate(runHook);

        /// <summary>A hook that throws before the work cancels it. Dispose of the result to remove the hook.</summary>
        public IDisposable AddHook(HookMoments moments, Action<HookInfo> hook)
        {
            IntPtr ticket = Keep(hook);
            Check(tv_hook_add(Handle, (uint)moments, hookCallback, (void*)ticket));
            return new AddedHook(this, ticket);
        }

        [MonoPInvokeCallback(typeof(tv_hook_fn))]
        static int RunHook(void* user, tv_hook_info* raw)
        {
            var info = new HookInfo
            {
                Moment = (HookMoments)raw->moment, Kind = (SaveKind)raw->kind, Status = raw->status,
                AsNew = raw->as_new != 0, Entity = raw->entity
            };
            return Callbacks.Guard<Action<HookInfo>>(user, hook => hook(info), ifReleased: TV_OK);
        }
    }
}
