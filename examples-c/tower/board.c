#include "board.h"

static const SDL_Rect WHOLE_FLOOR = {0, 0, MAP_CELLS, MAP_CELLS};

void board_open(board *b) {
    *b = (board){.tiles = tiles_create(), .picture = new_surface(BOARD_PIXELS, BOARD_PIXELS)};
}

void board_close(board *b) {
    OK(tv_snapshot_destroy(b->shown));
    SDL_FreeSurface(b->picture);
    SDL_FreeSurface(b->tiles);
}

static void paint(board *b, const game *g, SDL_Rect cells) {
    uint32_t ground[MAP_CELLS * MAP_CELLS], things[MAP_CELLS * MAP_CELLS];
    SDL_Rect area;
    if (!SDL_IntersectRect(&cells, &WHOLE_FLOOR, &area)) return;
    OK(tv_layer_read(game_layer(g, "ground"), area.x, area.y, area.w, area.h, ground, 0));
    OK(tv_layer_read(game_layer(g, "things"), area.x, area.y, area.w, area.h, things, 0));
    for (int i = 0; i < area.w * area.h; i++) {
        const int x = (area.x + i % area.w) * TILE_PIXELS, y = (area.y + i / area.w) * TILE_PIXELS;
        draw_tile(b->picture, x, y, b->tiles, FLOOR);
        draw_tile(b->picture, x, y, b->tiles, ground[i]);
        draw_tile(b->picture, x, y, b->tiles, things[i]);
    }
    b->painted += area.w * area.h;
}

static void paint_changes(board *b, const game *g, tv_snapshot now) {
    tv_changes changes;
    size_t count;
    OK(tv_changes_create(b->shown, now, &changes));
    OK(tv_changes_count(changes, &count));
    for (size_t i = 0; i < count; i++) {
        tv_change change = {.struct_size = sizeof change};
        OK(tv_changes_get(changes, i, &change));
        if (strcmp(change.floor, g->floor) != 0) continue;
        const SDL_Rect cells = {change.x, change.y, (int)change.width, (int)change.height};
        paint(b, g, change.kind == TV_CHANGE_CELLS ? cells : WHOLE_FLOOR);
    }
    OK(tv_changes_destroy(changes));
}

void board_update(board *b, const game *g) {
    tv_snapshot now;
    OK(tv_snapshot_take(g->world, &now));
    b->painted = 0;
    if (strcmp(b->floor, g->floor) == 0) paint_changes(b, g, now);
    else paint(b, g, WHOLE_FLOOR);
    OK(tv_snapshot_destroy(b->shown));
    b->shown = now;
    strcpy(b->floor, g->floor);
}

void board_draw(const board *b, const game *g, SDL_Surface *on, int x, int y) {
    SDL_BlitSurface(b->picture, NULL, on, &(SDL_Rect){x, y, 0, 0});
    draw_tile(on, x + g->x * TILE_PIXELS, y + g->y * TILE_PIXELS, b->tiles, HERO);
}
