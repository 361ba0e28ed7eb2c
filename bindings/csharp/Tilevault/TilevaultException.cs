// How the library's failures reach C#.
using System;

namespace Tilevault
{
    public sealed class TilevaultException : Exception
    {
        /// <summary>One of Raw.TV_ERROR_*.</summary>
        public int Status { get; }

        internal TilevaultException(int status, string message) : base(message) { Status = status; }
    }
}
