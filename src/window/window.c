#include "window/window.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "platform/display.h"
#include "window/input.h"
#include "window/main_thread.h"
#include "window/screen.h"

static _Atomic(SDL_Window *) window;
static WindowSize size = {.scale = 1};
static double density = 1;    // pixels for each of SDL's units
static double unit_scale = 1; // SDL's units for each logical pixel
static SDL_Cursor *cursors[CURSOR_COUNT];
static char *clipboard;

static void measure(void) {
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    const SDL_Surface *surface = SDL_GetWindowSurface(window);
    size.width = surface ? surface->w : width;
    size.height = surface ? surface->h : height;
    density = (double)size.width / width;
    size.scale = density * unit_scale;
}

static bool start_video(Error *error) {
    if (!display_prepare()) return error_set(error, "there is no display");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1"); // the system draws the list of candidates
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return error_set(error, "there is no display (%s)", SDL_GetError());
    // The pixels are finished, and X11 takes them directly; OpenGL would only add a slow start.
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

// Windows puts a window where it is asked to, even if its title bar is then above the top of the screen.
static void fit_with_frame(SDL_Rect room) {
    int top, left, bottom, right, width, height;
    if (SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right) != 0 || top == 0) return;
    room = (SDL_Rect){room.x + left, room.y + top, room.w - left - right, room.h - top - bottom};
    SDL_GetWindowSize(window, &width, &height);
    width = SDL_min(width, room.w), height = SDL_min(height, room.h);
    SDL_SetWindowSize(window, width, height);
    SDL_SetWindowPosition(window, room.x + (room.w - width) / 2, room.y + (room.h - height) / 2);
}

static bool create(const WindowRequest *request, Error *error) {
    if (!start_video(error)) return false;
    display_hear_line_feed();
    double scale = unit_scale = desktop_scale();
    int width = request->size[0], height = request->size[1];
    SDL_Rect room;
    bool is_fitted = !request->exact && SDL_GetDisplayUsableBounds(0, &room) == 0;
    if (is_fitted) {
        width = SDL_min((int)(width * scale), room.w);
        height = SDL_min((int)(height * scale), room.h);
    }
    window = SDL_CreateWindow(request->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                              SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window) return error_set(error, "cannot open a window: %s", SDL_GetError());
    if (is_fitted) fit_with_frame(room);
    SDL_GetWindowSize(window, &width, &height);
    SDL_SetWindowMinimumSize(window, SDL_min((int)(request->smallest[0] * scale), width),
                             SDL_min((int)(request->smallest[1] * scale), height));
    measure();
    main_thread_set_sdl_running(true);
    return true;
}

typedef struct {
    const WindowRequest *request;
    Error *error;
} Opening;

static void open_here(void *context) {
    const Opening *opening = context;
    create(opening->request, opening->error);
}

bool window_open(const WindowRequest *request, Error *error) {
    main_thread_send(open_here, &(Opening){request, error});
    return window != NULL;
}

bool window_is_open(void) { return window != NULL; }
WindowSize window_size(void) { return size; }
void window_present(const Image *picture, PixelBox changed) { screen_paint(window, picture, changed); }
void window_set_title(const char *title) { SDL_SetWindowTitle(window, title); }

void window_set_cursor(Cursor cursor) {
    static const SDL_SystemCursor shapes[] = {SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_HAND,
                                              SDL_SYSTEM_CURSOR_IBEAM, SDL_SYSTEM_CURSOR_SIZEALL,
                                              SDL_SYSTEM_CURSOR_SIZEWE};
    static Cursor shown;
    if (cursor == shown) return;
    if (!cursors[cursor]) cursors[cursor] = SDL_CreateSystemCursor(shapes[cursor]);
    SDL_SetCursor(cursors[cursor]);
    shown = cursor;
}

void window_set_text_area(const int *box) {
    if (!box) return; // text stays on, since shortcuts such as "?" are typed
    SDL_SetTextInputRect(&(SDL_Rect){(int)(box[0] / density), (int)(box[1] / density),
                                     (int)(box[2] / density), (int)(box[3] / density)});
}

void window_set_clipboard(const char *text) { SDL_SetClipboardText(text); }

const char *window_clipboard(void) {
    SDL_free(clipboard);
    clipboard = SDL_GetClipboardText();
    return clipboard ? clipboard : "";
}

void window_sleep(double seconds) {
    if (window)
        SDL_WaitEventTimeout(NULL, (int)SDL_ceil(seconds * 1000));
    else
        main_thread_wait(seconds);
}

// With Alt, it types "@" on a German keyboard.
static bool asks_to_quit(const SDL_Event *event) {
    return event->type == SDL_QUIT ||
           (event->type == SDL_KEYDOWN && input_key(&event->key.keysym) == SDLK_q &&
            event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI) && !(event->key.keysym.mod & KMOD_ALT));
}

bool window_poll(Event *event) {
    for (SDL_Event source; SDL_PollEvent(&source);) {
        int change = source.type == SDL_WINDOWEVENT ? source.window.event : SDL_WINDOWEVENT_NONE;
        if (change == SDL_WINDOWEVENT_SIZE_CHANGED) measure();
        if (change == SDL_WINDOWEVENT_EXPOSED) SDL_UpdateWindowSurface(window);
        if (asks_to_quit(&source)) {
            *event = (Event){.kind = EVENT_QUIT};
            return true;
        }
        if (input_translate(&source, density, event)) {
            if (event->kind == EVENT_DROP) SDL_free(source.drop.file);
            return true;
        }
    }
    return false;
}

// The window is left for the process's end to close. SDL sends wake-ups over a second connection to X11, and
// one that arrives after the window has been destroyed makes Xlib exit with status 1.
void window_close(void) {
    main_thread_set_sdl_running(false);
    SDL_free(clipboard);
}
