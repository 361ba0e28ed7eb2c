// Stores in a file, and in an engine of the game's own.
#include "support.hpp"

TEST(a_store_keeps_named_saves) {
    assert(tv::Store::open("saves.db", TV_STORE_MUST_EXIST).code() == TV_ERROR_NOT_FOUND);
    tv::Store store = tv::Store::open("saves.db").value();
    tv::World world = shipped();
    assert(store.set_seal_key(std::string(TV_SEAL_KEY_BYTES, 'k')) && world.set_int("gold", 5));
    assert(world.save_store(tv::Level::low, store, "a"));
    assert(world.snapshot().value().save_store(tv::Level::low, store, "b"));
    assert(store.copy("a", "c") && store.import_save("d", store.export_save("a").value()) && store.delete_save("a"));
    assert(store.verify("d") && store.verify("a").code() == TV_ERROR_NOT_FOUND);
    tv::Catalog saves = store.list().value();
    assert(saves.size() == 3 && saves[1].info.name == std::string("c") && saves[1].info.is_sealed);
    assert(world.reset() && world.load_store(store, "d") && world.get_int("gold").value() == 5);
    assert(store.close() && !store.list());
}

// What the engines below keep. It outlives them, so that a test can look at it.
struct Disk {
    std::map<tv::PageId, tv::Bytes> pages;
    std::map<std::string, tv::PageId> roots;
    std::function<tv::Status()> before_access = [] { return TV_OK; };
    bool is_open_elsewhere = false, is_closed = false;
};

class SimpleEngine : public tv::StoreEngine {
public:
    explicit SimpleEngine(Disk &disk) : disk_(disk) {}
    ~SimpleEngine() override { disk_.is_closed = true; }
    tv::Status get_page(const tv::PageId &id, tv::Bytes &bytes) override {
        if (!disk_.pages.count(id)) return TV_ERROR_NOT_FOUND;
        bytes = disk_.pages.at(id);
        return disk_.before_access();
    }
    tv::Status put_page(const tv::PageId &id, tv::ByteView bytes) override {
        tv::Status status = disk_.before_access();
        if (status) disk_.pages[id].assign(bytes.begin(), bytes.end());
        return status;
    }
    tv::Status list_roots(std::map<std::string, tv::PageId> &roots) override {
        roots = disk_.roots;
        return TV_OK;
    }
    tv::Status swap_root(const std::string &name, std::optional<tv::PageId> expected,
                         std::optional<tv::PageId> root) override {
        if (disk_.roots.count(name) ? expected != disk_.roots.at(name) : expected.has_value()) return TV_ERROR_CONFLICT;
        if (root) disk_.roots[name] = *root;
        else disk_.roots.erase(name);
        return TV_OK;
    }

protected:
    Disk &disk_;
};

class ReclaimingEngine : public SimpleEngine {
public:
    using SimpleEngine::SimpleEngine;
    tv::Status list_pages(std::optional<tv::PageId> after, size_t most, std::vector<tv::PageId> &ids) override {
        for (const auto &page : disk_.pages) {
            if (page.first > after && ids.size() < most) ids.push_back(page.first);
        }
        return TV_OK;
    }
    tv::Status delete_pages(const std::vector<tv::PageId> &ids) override {
        for (const tv::PageId &id : ids) disk_.pages.erase(id);
        return TV_OK;
    }
    tv::Status exclude(bool excludes) override {
        return excludes && disk_.is_open_elsewhere ? TV_ERROR_CONFLICT : TV_OK;
    }
};

// Gives a layer whose one edit has left memory for the store.
static tv::Layer paged_layer(tv::World &world, const tv::Store &store) {
    tv::Layer layer = world.create_floor("wild").value().create_generated_layer(0, tv::Keep::squares).value();
    assert(layer.supply({0, 0, 64, 64}, std::vector<uint32_t>(64 * 64, 1).data()) && layer.set(1, 1, 9));
    assert(layer.evict({0, 0, 64, 64}) && world.save_store(tv::Level::low, store, "auto"));
    return layer;
}

TEST(an_engine_lives_while_a_world_needs_it) {
    Disk disk;
    tv::World world = new_world();
    tv::Store store = tv::Store::open_engine(std::make_unique<SimpleEngine>(disk)).value();
    tv::Layer layer = paged_layer(world, store);
    assert(store.reclaim(100).code() == TV_ERROR_REFUSED && store.close() && !disk.is_closed);
    disk.before_access = [] { return TV_ERROR_IO; };
    assert(layer.get(1, 1).code() == TV_ERROR_IO);
#ifdef __cpp_exceptions
    disk.before_access = []() -> tv::Status { throw 13; };
    assert(throws<int>([&] { return layer.get(1, 1); }));
#endif
    disk.before_access = [] { return TV_OK; };
    assert(layer.get(1, 1).value() == 9);
    world = {};
    assert(disk.is_closed && tv::Store::open_engine(nullptr).code() == TV_ERROR_NULL_POINTER);
}

TEST(damaged_pages_are_given_up_and_unused_ones_reclaimed) {
    Disk disk;
    tv::World world = new_world();
    tv::Store store = tv::Store::open_engine(std::make_unique<ReclaimingEngine>(disk)).value();
    tv::Layer layer = paged_layer(world, store);
    for (auto &page : disk.pages) page.second.back() ^= 1;
    assert(layer.get(1, 1).code() == TV_ERROR_DAMAGED);
    assert(world.discard_damaged().value()[0].code == TV_NOTE_PAGE_DAMAGED && layer.count().value() == 0);
    world = {};
    disk.is_open_elsewhere = true;
    assert(store.delete_save("auto") && store.reclaim(1).code() == TV_ERROR_CONFLICT && !disk.pages.empty());
    disk.is_open_elsewhere = false;
    while (!store.reclaim(1).value()) continue;
    assert(disk.pages.empty());
}
