// The game's own storage for a store.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Tilevault
{
    /// <summary>
    /// Keeps pages by their ids, which have Raw.TV_PAGE_ID_BYTES bytes, and the id of a root page for each save's name.
    /// The methods run on any thread and one at a time, except that GetPage may run beside any other and beside itself.
    /// They must not use the store, or a world that has pages in it. An exception reaches whoever made the call.
    /// </summary>
    public interface IStoreEngine
    {
        /// <summary>Gives null if the page is not there.</summary>
        [return: MaybeNull]
        byte[] GetPage(byte[] id);

        /// <summary>Adds or replaces a page. It need not survive a crash before the next SwapRoot.</summary>
        void PutPage(byte[] id, byte[] page);

        /// <summary>Gives each save's name with its root's id.</summary>
        IEnumerable<KeyValuePair<string, byte[]>> ListRoots();

        /// <summary>
        /// Gives a name the id root if it still has the id expected, or else gives false. Null means that there is no
        /// such name. First make all pages survive a crash, then change the name atomically, and make that survive too.
        /// </summary>
        bool SwapRoot(string name, [AllowNull] byte[] expected, [AllowNull] byte[] root);

        /// <summary>Runs once and last, when no SaveStore, world, undo step or snapshot needs the storage any more.</summary>
        void Close();
    }

    /// <summary>An engine on which SaveStore.Reclaim works.</summary>
    public interface IReclaimableStoreEngine : IStoreEngine
    {
        /// <summary>Gives up to most ids in the order of their bytes, after the given one or else from the first.</summary>
        IEnumerable<byte[]> ListPages([AllowNull] byte[] after, int most);

        /// <summary>A page that is not there is no error.</summary>
        void DeletePages(byte[][] ids);
    }

    /// <summary>An engine whose storage several processes may have open.</summary>
    public interface ISharedStoreEngine : IStoreEngine
    {
        /// <summary>Keeps other processes from opening the storage, or gives false if one has it open.</summary>
        bool TryExcludeOthers();

        /// <summary>Follows each TryExcludeOthers that gave true.</summary>
        void AdmitOthers();
    }
}
