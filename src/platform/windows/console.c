#include "platform/windows/console.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>

#include "platform/stream.h"
#include "platform/windows/system.h"

static FILE *kept_errors;
static bool was_left;

// The console outlives the program, so it is put back as it was.
static struct {
    HANDLE screen;
    DWORD mode;
    UINT code_page;
} before;

// The loader calls this however the program exits, even by _Exit or by a Ctrl+C that was not caught.
static void NTAPI restore_console(void *module, DWORD reason, void *unused) {
    (void)module, (void)unused;
    if (reason != DLL_PROCESS_DETACH || !before.screen) return;
    SetConsoleMode(before.screen, before.mode);
    SetConsoleOutputCP(before.code_page);
}
__attribute__((section(".CRT$XLN"), used)) static const PIMAGE_TLS_CALLBACK ON_DETACH = restore_console;

static bool is_redirected(DWORD which) {
    HANDLE handle = GetStdHandle(which);
    DWORD mode;
    return GetFileType(handle) != FILE_TYPE_UNKNOWN && !GetConsoleMode(handle, &mode);
}

static bool is_alone(void) {
    DWORD processes[2];
    return GetConsoleProcessList(processes, 2) <= 1 && !is_redirected(STD_INPUT_HANDLE) &&
           !is_redirected(STD_OUTPUT_HANDLE) && !is_redirected(STD_ERROR_HANDLE);
}

void console_leave(void) {
    if (was_left || !is_alone()) return;
    was_left = true;
    before.screen = NULL;
    // Closed first, since the handles that FreeConsole closes could be given to the new files.
    for (int descriptor = 0; descriptor < 3; descriptor++) _close(descriptor);
    FreeConsole();
    freopen("NUL", "rb", stdin);
    freopen("NUL", "wb", stdout);
    freopen("NUL", "wb", stderr);
    setvbuf(stderr, NULL, _IONBF, 0);
    kept_errors = stream_temporary();
    if (kept_errors) _dup2(_fileno(kept_errors), _fileno(stderr));
}

bool console_was_left(void) { return was_left; }

// The manifest asks Windows 11 not to make a console, so that none flashes by before the window.
static void make_console(void) {
    if (!AllocConsole()) return;
    freopen("CONIN$", "rb", stdin);
    freopen("CONOUT$", "w+b", stdout);
    freopen("CONOUT$", "w+b", stderr);
}

void console_prepare(bool is_for_window) {
    if (is_for_window) console_leave();
    if (was_left) return;
    if (is_alone()) make_console();
    FILE *streams[] = {stdin, stdout, stderr};
    for (int i = 0; i < 3; i++) _setmode(_fileno(streams[i]), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0); // Windows would buffer it when it is a pipe
    for (int i = 1; i < 3 && !before.screen; i++)
        if (GetConsoleMode(stream_handle(streams[i]), &before.mode))
            before.screen = stream_handle(streams[i]);
    if (!before.screen) return;
    if (before.screen == stream_handle(stdout))
        setvbuf(stdout, NULL, _IONBF, 0); // or it goes a byte at a time
    before.code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleMode(before.screen, before.mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void console_show_errors(void) {
    enum { MOST = 1500 };
    char text[MOST + 1] = "";
    if (kept_errors) {
        int64_t size = stream_size(kept_errors);
        stream_seek(kept_errors, size > MOST ? size - MOST : 0, SEEK_SET);
        text[fread(text, 1, MOST, kept_errors)] = '\0';
    }
    wchar_t wide[MOST + 1];
    MultiByteToWideChar(CP_UTF8, 0, text[0] ? text : "noisebox has failed.", -1, wide, MOST + 1);
    MessageBoxW(NULL, wide, L"noisebox has stopped", MB_ICONERROR | MB_SETFOREGROUND);
}

// A console gives UTF-16, since its UTF-8 input turns all but ASCII into zeros.
int console_next_typed(void) {
    enum { MOST = 4096, CTRL_D = 4, CTRL_Z = 26 };
    static char typed[3 * MOST];
    static int next, count;
    while (next < count && typed[next] == '\r') next++;
    if (next < count) return (unsigned char)typed[next++];
    wchar_t wide[MOST];
    DWORD length = 0;
    fflush(stdout);
    // Ctrl+C gives an empty read, and ends the program by its own way.
    while (length == 0)
        if (!ReadConsoleW(stream_handle(stdin), wide, MOST, &length, NULL)) return EOF;
    if (wide[0] == CTRL_Z || wide[0] == CTRL_D) return EOF;
    count = WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, typed, sizeof typed, NULL, NULL);
    next = 0;
    return console_next_typed();
}
