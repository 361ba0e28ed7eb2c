// Leads from the library's callbacks to the game's delegates, and carries their exceptions back.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using static Tilevault.Raw;

namespace Tilevault
{
    // Ahead-of-time compilers know this attribute by its name, so it needs no engine's assembly.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    // A callback's user pointer is a ticket that is never reused. Another thread may start a callback just as it is
    // released, and would then find a GCHandle freed.
    static unsafe class Callbacks
    {
        static readonly Dictionary<IntPtr, object> targets = new Dictionary<IntPtr, object>();
        static long lastTicket;

        // What a callback threw in the innermost call that is under way.
        [ThreadStatic, AllowNull, MaybeNull] static ExceptionDispatchInfo thrown;

        public static IntPtr Keep(object target)
        {
            lock (targets)
            {
                var ticket = (IntPtr)(++lastTicket);
                targets.Add(ticket, target);
                return ticket;
            }
        }

        public static void Release(IntPtr ticket)
        {
            lock (targets) targets.Remove(ticket);
        }

        /// <summary>Runs a callback's work on its target, and keeps an exception for the caller.</summary>
        public static int Guard<T>(void* ticket, Action<T> work, int ifReleased = TV_ERROR_REFUSED)
        {
            // The work may call back in, and those calls must not see an earlier callback's exception.
            var first = thrown;
            thrown = null;
            try
            {
                var target = Find((IntPtr)ticket);
                if (target == null) return ifReleased;
                work((T)target);
                return TV_OK;
            }
            catch (Exception error)
            {
                first = first ?? ExceptionDispatchInfo.Capture(error);
                return TV_ERROR_REFUSED;
            }
            finally { thrown = first; }
        }

        public static void ForgetException() => thrown = null;

        public static void ThrowException()
        {
            var error = thrown;
            if (error == null) return;
            thrown = null;
            error.Throw();
        }

        [return: MaybeNull]
        static object Find(IntPtr ticket)
        {
            lock (targets) return targets.ContainsKey(ticket) ? targets[ticket] : null;
        }
    }
}
