/* Tiles and text, drawn in code. Colours are 0xAARRGGBB. */
#ifndef ART_H
#define ART_H

#include <SDL.h>

#include "game.h"

#define SDL_OK(holds) ((holds) ? (void)0 : (fprintf(stderr, "SDL: %s\n", SDL_GetError()), exit(1)))

#define INK 0xFF14121Fu
#define PANEL 0xFF211E33u
#define EDGE 0xFF3D3858u
#define DIM 0xFF8D88ADu
#define BRIGHT 0xFFF4F0E6u
#define ACCENT 0xFFFFD04Au

enum { LETTER_PIXELS = 6 };

static inline SDL_Surface *new_surface(int width, int height) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    SDL_OK(surface);
    return surface;
}

static inline void fill(SDL_Surface *on, int x, int y, int width, int height, Uint32 colour) {
    SDL_FillRect(on, &(SDL_Rect){x, y, width, height}, colour);
}

/* All tiles side by side, from FLOOR on. */
SDL_Surface *tiles_create(void);
void draw_tile(SDL_Surface *on, int x, int y, SDL_Surface *tiles, uint32_t tile);
void draw_text(SDL_Surface *on, int x, int y, Uint32 colour, const char *format, ...);

#endif
