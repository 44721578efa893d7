#include "window/input.h"

#include <ctype.h>
#include <string.h>

static bool layout_is_latin(void) {
    int letters = 0;
    for (SDL_Scancode place = SDL_SCANCODE_A; place <= SDL_SCANCODE_Z; place++) {
        SDL_Keycode code = SDL_GetKeyFromScancode(place);
        letters += code >= SDLK_a && code <= SDLK_z;
    }
    return letters > 13;
}

// Keyboards for other alphabets also have the US layout printed on them, and their users press shortcuts by
// that.
SDL_Keycode input_key(const SDL_Keysym *key) {
    if (key->sym == SDLK_KP_ENTER) return SDLK_RETURN;
    const char *us_name = SDL_GetScancodeName(key->scancode);
    if (strlen(us_name) != 1) return key->sym;
    SDL_Keycode us_key = tolower((unsigned char)us_name[0]);
    // AZERTY and Czech, too, have their digits only with Shift.
    if (isdigit(us_key)) return SDL_GetScancodeFromKey(us_key) == SDL_SCANCODE_UNKNOWN ? us_key : key->sym;
    bool goes_by_us_key = isalpha(us_key) || key->sym > SDLK_DELETE || key->mod & (KMOD_CTRL | KMOD_GUI);
    return goes_by_us_key && !layout_is_latin() ? us_key : key->sym;
}

static void name_key(const SDL_KeyboardEvent *key, Event *event) {
    SDL_strlcpy(event->text, SDL_GetKeyName(input_key(&key->keysym)), sizeof event->text);
    for (char *letter = event->text; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    event->repeated = key->repeat;
    // The right Alt is AltGr on many keyboards, but that types nothing with an arrow.
    bool is_arrow = key->keysym.scancode >= SDL_SCANCODE_RIGHT && key->keysym.scancode <= SDL_SCANCODE_UP;
    if (is_arrow && key->keysym.mod & KMOD_RALT) event->alt = true;
}

// The caret goes after the part that the input method has selected.
static void take_composition(const char *text, int start, int length, Event *event) {
    event->kind = EVENT_COMPOSE;
    event->caret = start + SDL_max(0, length);
    SDL_utf8strlcpy(event->text, text, sizeof event->text);
}

static bool translate_window_event(const SDL_WindowEvent *source, Event *event) {
    switch (source->event) {
    case SDL_WINDOWEVENT_SIZE_CHANGED: event->kind = EVENT_RESIZE; return true;
    case SDL_WINDOWEVENT_LEAVE: event->kind = EVENT_LEAVE; return true;
    case SDL_WINDOWEVENT_FOCUS_LOST: event->kind = EVENT_BLUR; return true;
    default: return false;
    }
}

// SDL's own state runs ahead of the event being read, so the pointer and the modifiers are followed here.
static void follow_devices(const SDL_Event *source, double density, Event *event) {
    static SDL_Point pointer;
    static Uint16 modifiers;
    if (source->type == SDL_MOUSEMOTION) pointer = (SDL_Point){source->motion.x, source->motion.y};
    if (source->type == SDL_MOUSEBUTTONDOWN) pointer = (SDL_Point){source->button.x, source->button.y};
    if (source->type == SDL_KEYDOWN || source->type == SDL_KEYUP) modifiers = source->key.keysym.mod;
    bool is_alt_gr = modifiers & KMOD_RALT; // Windows can send a Ctrl with it
    *event = (Event){.x = pointer.x * density,
                     .y = pointer.y * density,
                     .shift = modifiers & KMOD_SHIFT,
                     .ctrl = modifiers & (KMOD_CTRL | KMOD_GUI) && !is_alt_gr,
                     .command = modifiers & KMOD_GUI,
                     .alt = modifiers & KMOD_LALT};
}

bool input_translate(const SDL_Event *source, double density, Event *event) {
    follow_devices(source, density, event);
    switch (source->type) {
    case SDL_MOUSEMOTION: event->kind = EVENT_MOVE; return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        event->kind = source->type == SDL_MOUSEBUTTONDOWN ? EVENT_PRESS : EVENT_RELEASE;
        event->button = source->button.button;
        event->clicks = source->button.clicks;
        return event->button <= SDL_BUTTON_RIGHT;
    case SDL_MOUSEWHEEL:
        event->kind = EVENT_WHEEL;
        event->dx = source->wheel.preciseX;
        event->dy = source->wheel.preciseY;
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        event->kind = source->type == SDL_KEYDOWN ? EVENT_KEY : EVENT_KEY_UP;
        name_key(&source->key, event);
        return true;
    case SDL_TEXTINPUT:
        event->kind = EVENT_TEXT;
        SDL_strlcpy(event->text, source->text.text, sizeof event->text);
        return true;
    case SDL_TEXTEDITING:
        take_composition(source->edit.text, source->edit.start, source->edit.length, event);
        return true;
    case SDL_TEXTEDITING_EXT:
        take_composition(source->editExt.text, source->editExt.start, source->editExt.length, event);
        SDL_free(source->editExt.text);
        return true;
    case SDL_DROPFILE:
        event->kind = EVENT_DROP;
        SDL_strlcpy(event->text, source->drop.file, sizeof event->text);
        return true;
    case SDL_WINDOWEVENT: return translate_window_event(&source->window, event);
    default: return false;
    }
}
