// The version of the native library that was loaded.
using System;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public static unsafe class NativeLibraryVersion
    {
        /// <summary>Such as "1.1.0".</summary>
        public static string Name => Text(tv_version());

        /// <summary>major * 10000 + minor * 100 + patch. This wrapper needs at least Raw.TV_VERSION.</summary>
        public static uint Number => tv_version_number();
    }
}
