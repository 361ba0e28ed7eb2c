#include "art.h"

enum { SPRITES_ACROSS = 5 };

static const char *const SPRITES[] = {
    /* torch, up, down, sign, door */
    "................ ................ ................ ................ GGGGGGGGGGGGGGGG",
    "................ ...........wwww. .GGGGGGGGGGGGGG. ................ GGGGkkkkkkkkGGGG",
    ".......o........ ...........gggg. .GkkkkkkkkkkkkG. ................ GGkk11111111kkGG",
    ".......oo....... ...........GGGG. .GwwwkkkkkkkkkG. ..bbbbbbbbbbbb.. Gk112122221211kG",
    "......ooyo...... .......wwwwGGGG. .GgggkkkkkkkkkG. ..bssssssssssb.. Gk122122221221kG",
    "......oyyo...... .......ggggGGGG. .GgggkkkkkkkkkG. ..bsBBsBBBBssb.. k12221222212221k",
    "......oywo...... .......GGGGGGGG. .GggggggkkkkkkG. ..bssssssssssb.. k33333333333333k",
    ".......yy....... ....wwwGGGGGGGG. .GgggGGGkkkkkkG. ..bsBBBBsBBssb.. k12221111112221k",
    "......GGGG...... ....gggGGGGGGGG. .GgggGGGkkkkkkG. ..bssssssssssb.. k122211kk112221k",
    ".......bB....... ....GGGGGGGGGGG. .GgggGGGGGGkkkG. ..BBBBBBBBBBBB.. k122211kk112221k",
    ".......bB....... .wwwGGGGGGGGGGG. .GgggGGGdddkkkG. .......bB....... k12221111112221k",
    ".......bB....... .gggGGGGGGGGGGG. .GgggGGGdddkkkG. .......bB....... k33333333333333k",
    "................ .GGGGGGGGGGGGGG. .GgggGGGdddkkkG. .......bB....... k12221222212221k",
    "................ .GGGGGGGGGGGGGG. .GgggGGGdddkkkG. .......bB....... k12221222212221k",
    "................ .GGGGGGGGGGGGGG. .GGGGGGGGGGGGGG. ................ k12221222212221k",
    "................ ................ ................ ................ k33333333333333k",
    /* key, potion, coins, sword, crown */
    "................ ................ ................ ................ ................",
    "................ ................ ................ ................ ................",
    "................ .......bb....... ................ ...........www.. .......ww.......",
    "................ ......gggg...... ................ ..........wwwg.. ..w....yy....w..",
    "...111.......... .......gg....... ........ywyy.... .........wwwgg.. ..y...yyyy...y..",
    "..12221......... .......gg....... .......yyyyyy... ........wwwgg... ..yy..yyyy..yy..",
    "..2...21111111.. .....ggrrgg..... .......oooooo... .......wwwgg.... ..yyyyyyyyyyyy..",
    "..2...22222222.. ....grrrrrrg.... .......yyyyyy... ...y..wwwgg..... ..yyyyyyyyyyyy..",
    "..2...3...2.23.. ....rwwrrrrR.... ...ywyykooooo... ...yywwwgg...... ..yycyyrryycyy..",
    "..32223...3.33.. ....rwrrrrrR.... ..yyyyyykyyyy... ....yywgg....... ..yycyyrryycyy..",
    "...333.......... ....rrrrrrRR.... ..ooooookoooo... .....yyg........ ..yyyyyyyyyyyy..",
    "................ ....rrrrrRRR.... ..yyyyyykyyyy... ....bbyyo....... ..oooooooooooo..",
    "................ .....RRRRRR..... ...ooook.ooo.... ...bbB.oo....... ..wwgwwwwwwgww..",
    "................ ................ ................ ..yyB........... ................",
    "................ ................ ................ ..yo............ ................",
    "................ ................ ................ ................ ................",
    /* slime, bat, skeleton, hero */
    "................ ................ ................ ................",
    "................ ................ .....wwwwww..... .......rrr......",
    "................ ................ ....wwwwwwww.... ......rrR....w..",
    "................ ......p..p...... ....wkkwwkkw.... .....wwwgg...w..",
    "......eeee...... ..pp..pppp..pp.. ....wkrwwrkw.... ....wwwwggg..w..",
    "....eeeeeeee.... .pPPp.pppp.pPPp. ....gwwwwwwg.... ....wssssssg.w..",
    "...eewweeeeee... .pPPPpyppypPPPp. .....gwkkwg..... ....wskssksg.w..",
    "...ewweeeeeee... .PPPPppppppPPPP. ......wwww...... .....ssssss..w..",
    "..eeeekeekeeeE.. .PPPPpwppwpPPPP. ...wwggwwggww... ..yyyccccCC.yyy.",
    "..eeeekeekeeeE.. .P.PP.pppp.PP.P. ...w.kwwwwk.w... ..ycyccccCCCss..",
    "..eeeeeeeeeeEE.. ....P.pppp.P.... ...w.ggwwgg.w... ..ycybbyybB..b..",
    "..EeeeekkeeeEE.. ......p..p...... ...g.kwwwwk.g... ...y.ccccCC.....",
    "..EEeeeeeeEEEE.. ................ .....wwwwww..... .....cC..cC.....",
    "...EEEEEEEEEE... ................ .....w....w..... .....bB..bB.....",
    "................ ................ ....ww....ww.... ....bbB..bbB....",
    "................ ................ ................ ................",
};

static const Uint32 PALETTE[128] = {
    ['k'] = INK,        ['d'] = EDGE,       ['G'] = 0xFF6C6A8A, ['g'] = 0xFFB0B2C8, ['w'] = BRIGHT,
    ['y'] = ACCENT,     ['o'] = 0xFFE0862C, ['r'] = 0xFFE8484F, ['R'] = 0xFFA02840, ['s'] = 0xFFF2C296,
    ['b'] = 0xFFA06A3C, ['B'] = 0xFF66402A, ['e'] = 0xFF6CD45C, ['E'] = 0xFF35924A, ['c'] = 0xFF4C9CF0,
    ['C'] = 0xFF2E5CB8, ['p'] = 0xFFBC7CE8, ['P'] = 0xFF7C48B0,
};

/* What 1, 2 and 3 stand for in a door or a key. */
static const Uint32 GOLD[] = {0xFFFFE68A, 0xFFE8B030, 0xFFA86C20}, BLUE[] = {0xFFA4DCFF, 0xFF4C9CF0, 0xFF2E5CB8};

static const struct {
    int index;
    const Uint32 *metal;
} LOOKS[TILE_END] = {
    [TORCH] = {0, NULL},     [STAIRS_UP] = {1, NULL}, [STAIRS_DOWN] = {2, NULL}, [SIGN] = {3, NULL},
    [GOLD_DOOR] = {4, GOLD}, [BLUE_DOOR] = {4, BLUE}, [GOLD_KEY] = {5, GOLD},    [BLUE_KEY] = {5, BLUE},
    [POTION] = {6, NULL},    [COINS] = {7, NULL},     [SWORD] = {8, NULL},       [CROWN] = {9, NULL},
    [SLIME] = {10, NULL},    [BAT] = {11, NULL},      [SKELETON] = {12, NULL},   [HERO] = {13, NULL},
};

static Uint32 sprite_colour(int tile, int x, int y) {
    const int index = LOOKS[tile].index;
    if (x < 0 || y < 0 || x >= TILE_PIXELS || y >= TILE_PIXELS) return 0;
    const int letter = SPRITES[index / SPRITES_ACROSS * TILE_PIXELS + y][index % SPRITES_ACROSS * (TILE_PIXELS + 1) + x];
    return letter >= '1' && letter <= '3' ? LOOKS[tile].metal[letter - '1'] : PALETTE[letter];
}

static Uint32 outlined_colour(int tile, int x, int y) {
    const Uint32 own = sprite_colour(tile, x, y);
    const bool beside = sprite_colour(tile, x - 1, y) || sprite_colour(tile, x + 1, y) ||
                        sprite_colour(tile, x, y - 1) || sprite_colour(tile, x, y + 1);
    return own ? own : beside ? INK : 0;
}

static Uint32 floor_colour(int x, int y) {
    if (x == 0 || y == 0) return 0xFF282539;
    return (x * 7 + y * y * 3) % 37 == 0 ? 0xFF39354F : 0xFF302C44;
}

static Uint32 carpet_colour(int x, int y) {
    if (x == 0 || x == 15) return floor_colour(x, y);
    if (x == 2 || x == 13) return 0xFFB07C3C;
    return abs(2 * x - 15) + abs(2 * (y % 8) - 7) == 6 ? 0xFF86304A : 0xFF6E243C;
}

static Uint32 water_colour(int x, int y) {
    const int along = (x + y / 8 * 8) % 16;
    if (along >= 2 && along < 8 && y % 8 == (along < 4 || along > 5 ? 4 : 3)) return 0xFF4C8CC8;
    return 0xFF24508C;
}

static Uint32 wall_colour(int x, int y) {
    const int across = (x + y / 8 * 8 + 4) % 16, down = y % 8;
    if (across == 15 || down == 7) return 0xFF3E3A56;
    if (across == 0 || down == 0) return 0xFF9490B0;
    if (across == 14 || down == 6) return 0xFF5E5A7C;
    return (x * 5 + y * 11) % 23 == 0 ? 0xFF666286 : 0xFF757196;
}

static Uint32 tile_colour(int tile, int x, int y) {
    switch (tile) {
    case FLOOR: return floor_colour(x, y);
    case CARPET: return carpet_colour(x, y);
    case WATER: return water_colour(x, y);
    case WALL: return wall_colour(x, y);
    default: return outlined_colour(tile, x, y);
    }
}

SDL_Surface *tiles_create(void) {
    SDL_Surface *tiles = new_surface((TILE_END - FLOOR) * TILE_PIXELS, TILE_PIXELS);
    for (int y = 0; y < tiles->h; y++) {
        for (int x = 0; x < tiles->w; x++) {
            fill(tiles, x, y, 1, 1, tile_colour(FLOOR + x / TILE_PIXELS, x % TILE_PIXELS, y));
        }
    }
    return tiles;
}

void draw_tile(SDL_Surface *on, int x, int y, SDL_Surface *tiles, uint32_t tile) {
    if (tile == NOTHING || tile >= TILE_END) return;
    const SDL_Rect from = {(int)(tile - FLOOR) * TILE_PIXELS, 0, TILE_PIXELS, TILE_PIXELS};
    SDL_BlitSurface(tiles, &from, on, &(SDL_Rect){x, y, 0, 0});
}
