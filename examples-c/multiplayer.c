/* A host and a client in two processes. The host sends a patch of what the client may see for each tick. Some get lost,
 * and the client then asks for a catch-up patch. It needs POSIX, for the processes and the pipes. */
#define _POSIX_C_SOURCE 200809L
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum { SIDE = 64, SEEN_ROWS = 16, TICKS = 20, GRASS = 1, PATH = 2, MAX_PACKET = 1200 };

/* The client's answer to each packet. */
enum { APPLIED = 'a', OUT_OF_SYNC = 's' };

typedef struct {
    tv_world world;
    tv_layer ground;
    tv_type distance;
} game;

/* Both sides make the same baseline, as both have the game installed. */
static game open_game(void) {
    const tv_type_info info = {.struct_size = sizeof info, .key = "distance", .size = sizeof(int32_t)};
    game g;
    tv_floor floor;
    OK(tv_world_create(&g.world));
    OK(tv_type_register(g.world, &info, &g.distance));
    OK(tv_floor_create(g.world, "field", &floor));
    OK(tv_layer_create(floor, 0, SIDE, SIDE, &g.ground));
    OK(tv_layer_fill(g.ground, 0, 0, SIDE, SIDE, GRASS));
    ship(g.world);
    return g;
}

/* The client may see the top of the field, the entities of the cluster "north", and the variables. */
static const tv_area SEEN_AREA = {.struct_size = sizeof(tv_area), .floor = "field", .width = SIDE, .height = SEEN_ROWS};
static const char *const SEEN_CLUSTER = "north";

static saved make_patch(tv_snapshot from, tv_snapshot to, uint32_t flags) {
    tv_save_options options = {.struct_size = sizeof options, .flags = flags};
    saved patch;
    options.areas = &SEEN_AREA, options.area_count = 1;
    options.clusters = &SEEN_CLUSTER, options.cluster_count = 1;
    OK(tv_patch_save_to(from, to, TV_LEVEL_LOW, &options, keep_save, &patch));
    return patch;
}

/* Sends a patch after its length, and gives the answer. A real host would not wait for that. */
static int send_patch(saved patch, FILE *in, FILE *out) {
    const uint32_t length = (uint32_t)patch.length;
    EXPECT(fwrite(&length, sizeof length, 1, out) == 1 && fwrite(patch.bytes, length, 1, out) == 1 && fflush(out) == 0);
    free(patch.bytes);
    return fgetc(in);
}

static bool is_lost(int32_t tick) { return tick == 5 || tick == 12 || tick == 13; }

static void run_host(FILE *in, FILE *out) {
    const game g = open_game();
    tv_entity scout, spy;
    tv_snapshot before, now;
    OK(tv_snapshot_take(g.world, &before));
    OK(tv_entity_create(g.world, "north", &scout));
    OK(tv_entity_create(g.world, "south", &spy));

    for (int32_t tick = 1; tick <= TICKS; tick++) {
        /* Each of the two treads a path: the scout in sight, and the spy out of it. */
        OK(tv_variable_set_int(g.world, "tick", tick));
        OK(tv_component_set(g.distance, scout, &tick, sizeof tick));
        OK(tv_component_set(g.distance, spy, &tick, sizeof tick));
        OK(tv_layer_set(g.ground, tick, 0, PATH));
        OK(tv_layer_set(g.ground, tick, SIDE - 1, PATH));

        OK(tv_snapshot_take(g.world, &now));
        if (!is_lost(tick) && send_patch(make_patch(before, now, 0), in, out) == OUT_OF_SYNC) {
            EXPECT(send_patch(make_patch(0, now, TV_SAVE_CATCH_UP), in, out) == APPLIED);
        }
        OK(tv_snapshot_destroy(before));
        before = now;
    }
    OK(tv_snapshot_destroy(before));
    OK(tv_world_destroy(g.world));
}

/* The client must have all that the scout did up to its tick, and nothing of the spy. It gives that tick. */
static int64_t expect_only_scout(const game *g) {
    int64_t tick;
    int32_t distance;
    tv_entity scout;
    size_t count;
    OK(tv_variable_get_int(g->world, "tick", &tick));
    OK(tv_entity_list(g->world, NULL, TV_ENTITY_LOADED, &scout, 1, &count));
    OK(tv_component_get(g->distance, scout, &distance, sizeof distance, NULL));
    EXPECT(count == 1 && distance == tick);
    for (int32_t x = 1; x < SIDE; x++) {
        EXPECT(tile_at(g->ground, x, 0) == (x <= tick ? PATH : GRASS) && tile_at(g->ground, x, SIDE - 1) == GRASS);
    }
    return tick;
}

static void run_client(FILE *in, FILE *out) {
    const game g = open_game();
    uint8_t packet[MAX_PACKET];
    uint32_t length;
    int64_t tick = 0;
    int recoveries = 0;
    while (fread(&length, sizeof length, 1, in) == 1) {
        EXPECT(length <= sizeof packet && fread(packet, length, 1, in) == 1);
        const tv_status status = tv_world_apply_patch(g.world, packet, length, NULL);
        EXPECT(status == TV_OK || status == TV_ERROR_OUT_OF_SYNC);
        /* A patch that is refused has changed nothing. */
        tick = expect_only_scout(&g);
        recoveries += status != TV_OK;
        printf("%3d bytes: %s tick %d\n", (int)length, status == TV_OK ? "at" : "out of sync, still at", (int)tick);
        EXPECT(fputc(status == TV_OK ? APPLIED : OUT_OF_SYNC, out) != EOF && fflush(out) == 0);
    }
    EXPECT(tick == TICKS && recoveries == 2);
    OK(tv_world_destroy(g.world));
}

int main(void) {
    int to_client[2], to_host[2], outcome;
    EXPECT(pipe(to_client) == 0 && pipe(to_host) == 0);
    const pid_t client = fork();
    EXPECT(client >= 0);

    /* Each process keeps one end of each pipe, so that it notices when the other is gone. */
    const bool is_host = client > 0;
    const int *incoming = is_host ? to_host : to_client, *outgoing = is_host ? to_client : to_host;
    FILE *in = fdopen(incoming[0], "rb"), *out = fdopen(outgoing[1], "wb");
    EXPECT(in && out && close(incoming[1]) == 0 && close(outgoing[0]) == 0);
    (is_host ? run_host : run_client)(in, out);
    EXPECT(fclose(in) == 0 && fclose(out) == 0);

    if (is_host) {
        EXPECT(waitpid(client, &outcome, 0) == client && WIFEXITED(outcome) && WEXITSTATUS(outcome) == 0);
        puts("the client saw the whole game, and nothing out of its sight");
    }
    return 0;
}
