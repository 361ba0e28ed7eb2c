#include "app.h"

enum { MARGIN = 8, TOP = 22, BOTTOM = SCREEN_HEIGHT - 14, LINE = 12 };
enum { CARD_WIDTH = 176, CARD_HEIGHT = THUMBNAIL_PIXELS + 4, CARD_GAP = 4 };

static void draw_box(SDL_Surface *on, int x, int y, int width, int height, Uint32 edge) {
    fill(on, x, y, width, height, edge);
    fill(on, x + 1, y + 1, width - 2, height - 2, PANEL);
}

static void draw_belongings(app *a, int x, int y) {
    static const struct {
        uint32_t icon;
        const char *variable;
    } ROWS[] = {{POTION, "health"},      {COINS, "gold"},   {GOLD_KEY, "gold keys"},
                {BLUE_KEY, "blue keys"}, {SWORD, "swords"}, {CROWN, "crowns"}};
    for (size_t i = 0; i < SDL_arraysize(ROWS); i++, y += TILE_PIXELS + 3) {
        const int count = game_count(app_shown_game(a), ROWS[i].variable);
        draw_tile(a->screen, x - 2, y, a->board.tiles, ROWS[i].icon);
        draw_text(a->screen, x + 20, y + 4, DIM, "%s", ROWS[i].variable);
        draw_text(a->screen, x + 98, y + 4, count ? BRIGHT : DIM, "%3d", count);
    }
}

enum { KEY_ROWS = 5 };

static void draw_keys(app *a, int x, int y, const char *const keys[KEY_ROWS][2]) {
    for (int i = 0; i < KEY_ROWS; i++) {
        draw_text(a->screen, x, y + i * LINE, ACCENT, "%s", keys[i][0]);
        draw_text(a->screen, x + 46, y + i * LINE, DIM, "%s", keys[i][1]);
    }
}

static void draw_game_keys(app *a, int x, int y) {
    static const char *const KEYS[KEY_ROWS][2] = {
        {"arrows", "walk"}, {"z", "undo"}, {"y", "redo"}, {"r", "replay"}, {"esc", "saves"}};
    size_t undo, redo;
    OK(tv_history_count(a->game.world, &undo, &redo));
    draw_keys(a, x, y, KEYS);
    draw_text(a->screen, x + 98, y + LINE, undo ? BRIGHT : DIM, "%3d", (int)undo);
    draw_text(a->screen, x + 98, y + 2 * LINE, redo ? BRIGHT : DIM, "%3d", (int)redo);
}

static void draw_replay_keys(app *a, int x, int y) {
    static const char *const KEYS[KEY_ROWS][2] = {
        {"arrows", "step, jump"}, {"home", "to the start"}, {"space", "play"}, {"b", "rewind"}, {"esc", "back"}};
    draw_keys(a, x, y, KEYS);
}

static void draw_game(app *a) {
    const int side = MARGIN + BOARD_PIXELS + MARGIN + 2, width = SCREEN_WIDTH - MARGIN - side;
    draw_text(a->screen, MARGIN, MARGIN, ACCENT, "the %s%s", app_shown_game(a)->floor, a->in_replay ? " - replay" : "");
    draw_box(a->screen, MARGIN, TOP, BOARD_PIXELS + 4, BOARD_PIXELS + 4, EDGE);
    board_draw(app_shown_board(a), app_shown_game(a), a->screen, MARGIN + 2, TOP + 2);
    draw_box(a->screen, side, TOP, width, 130, EDGE);
    draw_belongings(a, side + 9, TOP + 10);
    draw_box(a->screen, side, TOP + 136, width, BOARD_PIXELS + 4 - 136, EDGE);
    if (a->in_replay) draw_replay_keys(a, side + 9, TOP + 146);
    else draw_game_keys(a, side + 9, TOP + 146);
}

static void draw_card(app *a, int slot, int x, int y) {
    const slot_card *card = &a->cards[slot];
    const int text = x + THUMBNAIL_PIXELS + 8, seconds = (int)(card->play_time_ms / 1000);
    draw_box(a->screen, x, y, CARD_WIDTH, CARD_HEIGHT, slot == a->chosen ? ACCENT : EDGE);
    fill(a->screen, x + 2, y + 2, THUMBNAIL_PIXELS, THUMBNAIL_PIXELS, INK);
    draw_text(a->screen, text, y + 8, slot == a->chosen ? ACCENT : BRIGHT, "%s", SLOT_NAMES[slot]);
    if (!card->thumbnail) {
        draw_text(a->screen, text, y + 8 + LINE, DIM, card->damaged ? "damaged" : "empty");
        return;
    }
    SDL_BlitSurface(card->thumbnail, NULL, a->screen, &(SDL_Rect){x + 2, y + 2, 0, 0});
    draw_text(a->screen, text, y + 8 + LINE, DIM, "%s", card->title);
    draw_tile(a->screen, text - 3, y + 40, a->board.tiles, POTION);
    draw_text(a->screen, text + 16, y + 44, BRIGHT, "%s", card->health);
    draw_tile(a->screen, text - 3, y + 58, a->board.tiles, COINS);
    draw_text(a->screen, text + 16, y + 62, BRIGHT, "%s", card->gold);
    if (card->damaged) draw_text(a->screen, text, y + 81, ACCENT, "backup");
    draw_text(a->screen, text, y + 93, DIM, "%d:%02d", seconds / 60, seconds % 60);
}

static void draw_menu(app *a) {
    const int left = (SCREEN_WIDTH - 2 * CARD_WIDTH - CARD_GAP) / 2, top = TOP - 3;
    draw_text(a->screen, left, MARGIN, ACCENT, "enter        s        n            esc");
    draw_text(a->screen, left, MARGIN, DIM, "      load     save     new game       back");
    for (int slot = 0; slot < SLOTS; slot++) {
        draw_card(a, slot, left + slot % 2 * (CARD_WIDTH + CARD_GAP), top + slot / 2 * (CARD_HEIGHT + CARD_GAP));
    }
}

void app_draw(app *a) {
    SDL_FillRect(a->screen, NULL, INK);
    if (a->in_menu) draw_menu(a);
    else draw_game(a);
    draw_text(a->screen, MARGIN, BOTTOM + 1, BRIGHT, "%s", app_shown_game(a)->message);
}
