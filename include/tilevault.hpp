// tilevault for C++17. It needs neither exceptions nor RTTI. tilevault.h says what each call does.
// SPDX-License-Identifier: MIT OR Apache-2.0.
//
// Errors     A call gives a Status or a Result<T>. check() and value() throw tv::Error on a failure, or abort if
//            exceptions are off. Xlib defines Status as a macro, so the type is also named tv::Outcome.
// Ownership  World, Snapshot, Store, Update, Recorder, Replay and the lists own their handle and are move-only.
//            WorldView, Floor, Layer, Component, Writer and Reader are copyable views. handle() serves C calls.
// Callbacks  They return void or a Status, and live as long as their World. An exception from one refuses the
//            work, and is thrown again once the library has returned. Add them from one thread at a time.

#ifndef TILEVAULT_HPP
#define TILEVAULT_HPP

// These macros of Xlib and windows.h would rewrite this header and the standard ones. They are back at its end.
#pragma push_macro("Status")
#pragma push_macro("min")
#pragma push_macro("max")
#undef Status
#undef min
#undef max

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TV_DETAIL_EXCEPTIONS
#endif

#include "tilevault.h"
#include "tilevault/world.hpp"

#undef TV_DETAIL_EXCEPTIONS

#pragma pop_macro("max")
#pragma pop_macro("min")
#pragma pop_macro("Status")

#endif
