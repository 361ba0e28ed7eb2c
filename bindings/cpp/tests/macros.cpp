// The header beside the macros of Xlib and windows.h, which come after it if HEADER_FIRST is defined.
#ifdef HEADER_FIRST
#include <tilevault.hpp>
#endif

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

#include <tilevault.hpp>

static_assert(std::is_same_v<Status, int> && min(1, 2) == 1 && max(1, 2) == 2, "the macros are as they were");

struct Door { bool is_open; };

int main() {
    tv::World world = tv::World::create().value();
    auto doors = world.register_type<Door>("door", {{"is_open", &Door::is_open}}).value();
    doors.set(world.create_entity().value(), {True}).check();
    world.add_hook(TV_HOOK_BEFORE_SAVE, [](const tv_hook_info &) -> tv::Outcome { return TV_ERROR_BUSY; }).check();
    tv::Outcome saved = world.save(tv::Level::none);
    return saved.code() == TV_ERROR_REFUSED ? Success : 1;
}
