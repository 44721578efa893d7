#include "platform/windows/spelling.h"

#include <string.h>

static const char SEPARATORS[] = "/\\";

static bool is_separator(char c) { return c == '/' || c == '\\'; }
static int upper(char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; }

static bool starts_with(const char *text, const char *capitals) {
    while (*capitals && upper(*text) == *capitals) text++, capitals++;
    return !*capitals;
}

static bool starts_with_drive(const char *path) {
    return upper(path[0]) >= 'A' && upper(path[0]) <= 'Z' && path[1] == ':' && is_separator(path[2]);
}

size_t spelling_share_length(const char *path) {
    if (!is_separator(path[0]) || !is_separator(path[1])) return 0;
    size_t length = 2 + strcspn(path + 2, SEPARATORS);
    return path[length] ? length + 1 + strcspn(path + length + 1, SEPARATORS) : length;
}

size_t spelling_root_length(const char *path) {
    size_t share = spelling_share_length(path);
    if (share) return share + is_separator(path[share]);
    return starts_with_drive(path) ? 3 : is_separator(path[0]);
}

// Whatever extension follows, and whatever spaces come before that.
static bool is_device(const char *name) {
    static const char *const plain[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
    size_t length = strcspn(name, "./\\");
    while (length > 0 && name[length - 1] == ' ') length--;
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++)
        if (length == strlen(plain[i]) && starts_with(name, plain[i])) return true;
    if (!starts_with(name, "COM") && !starts_with(name, "LPT")) return false;
    if (length == 4) return name[3] >= '0' && name[3] <= '9';
    return length == 5 && name[3] == '\xc2' && strchr("\xb9\xb2\xb3", name[4]); // a raised 1, 2 or 3
}

static bool is_ordinary_name(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < ' ' || strchr("<>:\"|?*", name[i])) return false;
    return length > 0 && name[length - 1] != '.' && name[length - 1] != ' ' && !is_device(name);
}

// Every server has shares for its pipes and mailboxes, which hold no files.
static bool is_ordinary_share(const char *path, size_t length) {
    static const char *const services[] = {"PIPE", "MAILSLOT", "IPC$"};
    size_t server = strcspn(path + 2, SEPARATORS);
    if (length <= server + 3) return false;
    const char *share = path + server + 3;
    length -= server + 3;
    for (size_t i = 0; i < sizeof services / sizeof *services; i++)
        if (length == strlen(services[i]) && starts_with(share, services[i])) return false;
    return is_ordinary_name(path + 2, server) && is_ordinary_name(share, length);
}

bool spelling_is_ordinary(const char *path) {
    size_t share = spelling_share_length(path);
    if (share && !is_ordinary_share(path, share)) return false;
    for (path += spelling_root_length(path); *(path += strspn(path, SEPARATORS));) {
        size_t length = strcspn(path, SEPARATORS);
        bool is_step = length <= 2 && strspn(path, ".") == length;
        if (!is_step && !is_ordinary_name(path, length)) return false;
        path += length;
    }
    return true;
}

void spelling_simplify(char *path) {
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    if (starts_with(path, "//?/UNC/"))
        memmove(path + 2, path + 8, strlen(path + 8) + 1);
    else if (starts_with(path, "//?/") && starts_with_drive(path + 4))
        memmove(path, path + 4, strlen(path + 4) + 1);
}
