/* Plays from a file, for tests and pictures, a line for each frame. Its lines:
 *
 *     press Up*3 Z Escape     keys, by SDL's names
 *     expect hero|says|painted|slots TEXT
 *     screen FILE, tiles FILE   a BMP of the screen, or of the tiles
 *     # a comment
 */
#include "app.h"

enum { LINE_SIZE = 512 };

static void fail(const char *problem, const char *text) {
    fprintf(stderr, "script: %s: %s\n", problem, text);
    exit(1);
}

static void press(char *keys) {
    for (char *name = strtok(keys, " "); name; name = strtok(NULL, " ")) {
        char *star = strchr(name, '*');
        SDL_Event event = {.type = SDL_KEYDOWN};
        if (star) *star = '\0';
        event.key.keysym.sym = SDL_GetKeyFromName(name);
        if (event.key.keysym.sym == SDLK_UNKNOWN) fail("no such key", name);
        for (int times = star ? atoi(star + 1) : 1; times > 0; times--) SDL_OK(SDL_PushEvent(&event) == 1);
    }
}

static const char *describe_card(const slot_card *card) {
    if (card->thumbnail) return card->damaged ? "backup" : card->title;
    return card->damaged ? "damaged" : "empty";
}

static void expect_state(const app *a, const char *expected) {
    const game *g = app_shown_game(a);
    char facts[4][LINE_SIZE];
    uint64_t things;
    OK(tv_layer_count(game_layer(g, "things"), &things));
    snprintf(facts[0], LINE_SIZE, "hero %s %d,%d health %d gold %d keys %d+%d things %d", g->floor, g->x, g->y,
             game_count(g, "health"), game_count(g, "gold"), game_count(g, "gold keys"), game_count(g, "blue keys"),
             (int)things);
    snprintf(facts[1], LINE_SIZE, "says %s", g->message);
    snprintf(facts[2], LINE_SIZE, "painted %d", app_shown_board(a)->painted);
    snprintf(facts[3], LINE_SIZE, "slots %s %s %s %s", describe_card(&a->cards[0]), describe_card(&a->cards[1]),
             describe_card(&a->cards[2]), describe_card(&a->cards[3]));
    for (size_t i = 0; i < SDL_arraysize(facts); i++) {
        if (strcmp(facts[i], expected) == 0) return;
    }
    for (size_t i = 0; i < SDL_arraysize(facts); i++) fprintf(stderr, "%s\n", facts[i]);
    fail("expected", expected);
}

/* The picture that the change lists have kept must be the one that painting every cell gives. */
static void expect_true_picture(const app *a) {
    board fresh;
    board_open(&fresh);
    board_update(&fresh, app_shown_game(a));
    const SDL_Surface *kept = app_shown_board(a)->picture;
    EXPECT(memcmp(fresh.picture->pixels, kept->pixels, (size_t)fresh.picture->pitch * BOARD_PIXELS) == 0);
    board_close(&fresh);
}

void script_step(app *a, FILE *script) {
    char line[LINE_SIZE];
    expect_true_picture(a);
    if (!fgets(line, sizeof line, script)) {
        SDL_OK(SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT}) == 1);
        return;
    }
    line[strcspn(line, "\r\n")] = '\0';
    if (line[0] == '\0' || line[0] == '#') return;
    char *rest = strchr(line, ' ');
    if (!rest) fail("a command needs an argument", line);
    *rest++ = '\0';
    if (strcmp(line, "press") == 0) press(rest);
    else if (strcmp(line, "expect") == 0) expect_state(a, rest);
    else if (strcmp(line, "screen") == 0) SDL_OK(SDL_SaveBMP(a->screen, rest) == 0);
    else if (strcmp(line, "tiles") == 0) SDL_OK(SDL_SaveBMP(a->board.tiles, rest) == 0);
    else fail("no such command", line);
}
