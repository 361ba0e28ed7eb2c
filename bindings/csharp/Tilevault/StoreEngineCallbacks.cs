// Presents an IStoreEngine to the library as a table of callbacks.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    static unsafe class StoreEngineCallbacks
    {
        const int IdSize = (int)TV_PAGE_ID_BYTES;

        static readonly tv_get_page_fn getPage = GetPage;
        static readonly tv_put_page_fn putPage = PutPage;
        static readonly tv_list_roots_fn listRoots = ListRoots;
        static readonly tv_swap_root_fn swapRoot = SwapRoot;
        static readonly tv_list_pages_fn listPages = ListPages;
        static readonly tv_delete_pages_fn deletePages = DeletePages;
        static readonly tv_exclude_fn exclude = Exclude;
        static readonly tv_close_fn close = Close;

        public static ulong Open(IStoreEngine engine)
        {
            if (engine == null) throw new ArgumentNullException(nameof(engine));
            var table = new tv_store_engine
            {
                struct_size = Size(sizeof(tv_store_engine)),
                user = (void*)Callbacks.Keep(engine),
                get_page = Marshal.GetFunctionPointerForDelegate(getPage),
                put_page = Marshal.GetFunctionPointerForDelegate(putPage),
                list_roots = Marshal.GetFunctionPointerForDelegate(listRoots),
                swap_root = Marshal.GetFunctionPointerForDelegate(swapRoot),
                close = Marshal.GetFunctionPointerForDelegate(close)
            };
            if (engine is IReclaimableStoreEngine)
            {
                table.list_pages = Marshal.GetFunctionPointerForDelegate(listPages);
                table.delete_pages = Marshal.GetFunctionPointerForDelegate(deletePages);
            }
            if (engine is ISharedStoreEngine) table.exclude = Marshal.GetFunctionPointerForDelegate(exclude);

            ulong store;
            int status = tv_store_open_engine(&table, &store);
            if (status != TV_OK) Callbacks.Release((IntPtr)table.user);
            Check(status);
            return store;
        }

        [MonoPInvokeCallback(typeof(tv_get_page_fn))]
        static int GetPage(void* user, byte* id, ulong writer) => Ask<IStoreEngine>(user, TV_ERROR_NOT_FOUND, engine =>
        {
            var page = engine.GetPage(IdAt(id));
            if (page != null) Put(writer, page);
            return page != null;
        });

        [MonoPInvokeCallback(typeof(tv_put_page_fn))]
        static int PutPage(void* user, byte* id, byte* bytes, UIntPtr length) =>
            Callbacks.Guard<IStoreEngine>(user, engine => engine.PutPage(IdAt(id), Copy(bytes, length)));

        [MonoPInvokeCallback(typeof(tv_list_roots_fn))]
        static int ListRoots(void* user, ulong writer) => Callbacks.Guard<IStoreEngine>(user, engine =>
        {
            foreach (KeyValuePair<string, byte[]> root in engine.ListRoots())
            {
                using (var call = NativeCall.Begin()) call.Check(tv_writer_put_string(writer, call.Text(root.Key)));
                PutId(writer, root.Value);
            }
        });

        [MonoPInvokeCallback(typeof(tv_swap_root_fn))]
        static int SwapRoot(void* user, byte* name, byte* expected, byte* root) =>
            Ask<IStoreEngine>(user, TV_ERROR_CONFLICT, engine => engine.SwapRoot(Text(name), IdOrNull(expected), IdOrNull(root)));

        [MonoPInvokeCallback(typeof(tv_list_pages_fn))]
        static int ListPages(void* user, byte* after, UIntPtr most, ulong writer) =>
            Callbacks.Guard<IReclaimableStoreEngine>(user, engine =>
            {
                foreach (byte[] id in engine.ListPages(IdOrNull(after), (int)Math.Min((ulong)most, int.MaxValue)))
                    PutId(writer, id);
            });

        [MonoPInvokeCallback(typeof(tv_delete_pages_fn))]
        static int DeletePages(void* user, byte* ids, UIntPtr count) => Callbacks.Guard<IReclaimableStoreEngine>(user, engine =>
        {
            var pages = new byte[(int)count][];
            for (int i = 0; i < pages.Length; i++) pages[i] = IdAt(ids + i * IdSize);
            engine.DeletePages(pages);
        });

        [MonoPInvokeCallback(typeof(tv_exclude_fn))]
        static int Exclude(void* user, byte excludes) => excludes != 0
            ? Ask<ISharedStoreEngine>(user, TV_ERROR_CONFLICT, engine => engine.TryExcludeOthers())
            : Callbacks.Guard<ISharedStoreEngine>(user, engine => engine.AdmitOthers());

        [MonoPInvokeCallback(typeof(tv_close_fn))]
        static void Close(void* user)
        {
            Callbacks.Guard<IStoreEngine>(user, engine => engine.Close());
            Callbacks.Release((IntPtr)user);
        }

        // Like Callbacks.Guard, for a method that may say no.
        static int Ask<T>(void* user, int statusForNo, Func<T, bool> question)
        {
            bool yes = true;
            int status = Callbacks.Guard<T>(user, engine => yes = question(engine));
            return yes ? status : statusForNo;
        }

        static byte[] IdAt(byte* id) => Copy(id, Size(IdSize));

        [return: MaybeNull]
        static byte[] IdOrNull(byte* id) => id == null ? null : IdAt(id);

        static void PutId(ulong writer, byte[] id)
        {
            if (id.Length != IdSize) throw new ArgumentException($"A page's id has {IdSize} bytes, not {id.Length}.");
            Put(writer, id);
        }
    }
}
