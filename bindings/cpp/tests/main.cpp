// The tests are one program, as the header then needs compiling only once.
#include "callbacks.hpp"
#include "components.hpp"
#include "entities.hpp"
#include "saves.hpp"
#include "stores.hpp"
#include "tiles.hpp"
#include "updates.hpp"
#include "worlds.hpp"

int main() {
    for (auto test : all_tests) test();
}
