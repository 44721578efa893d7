#include "files/grants.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/dictionary.h"
#include "base/limits.h"
#include "platform/thread.h"

typedef struct Grant {
    struct Grant *next;
    GrantKind kind;
    char path[];
} Grant;

// The window's thread grants dropped files while the script's thread checks.
static Mutex lock;
static Grant *grants;
static Dictionary written; // by path
static bool trusted;
static _Thread_local const char *confined_to, *guest_of;
static _Thread_local bool protected_is_open;
static _Thread_local const char *lifted_for;
static char protected_folder[PATH_SIZE], private_folder[PATH_SIZE];

static bool add_resolved(GrantKind kind, const char *resolved, Error *error) {
    size_t size = strlen(resolved) + 1;
    Grant *grant = malloc(sizeof *grant + size);
    if (!grant) return error_set(error, "out of memory");
    grant->kind = kind;
    memcpy(grant->path, resolved, size);
    mutex_lock(&lock);
    grant->next = grants;
    grants = grant;
    mutex_unlock(&lock);
    return true;
}

bool grants_add(GrantKind kind, const char *path, Error *error) {
    char resolved[PATH_SIZE];
    return path_resolve(path, resolved, error) && add_resolved(kind, resolved, error);
}

bool grants_add_inside(GrantKind kind, const char *folder, const char *name, Error *error) {
    char resolved[PATH_SIZE], inside[PATH_SIZE];
    return path_resolve(folder, resolved, error) && path_join(resolved, name, inside, error) &&
           add_resolved(kind, inside, error);
}

// For the file whose resolved path is the first `length` characters of `name`.
static bool add_sidecars(const char *name, int length, Error *error) {
    static const char *const after_stem[] = {".json", "-raw.json", "-r16.json", ".JSON", ".mtl", ".prj",
                                             ".PRJ",  ".tfw",      ".TFW",      ".wld",  ".WLD"};
    static const char *const after_name[] = {".aux.xml", ".msk", "w", "W"};
    char whole[PATH_SIZE], sidecar[PATH_SIZE + 16];
    snprintf(whole, sizeof whole, "%.*s", length, name);
    const char *extension = strrchr(path_name(whole), '.');
    if (!extension) return true;
    int stem = (int)(extension - whole);
    bool is_tiff = path_has_extension(whole, ".tif") || path_has_extension(whole, ".tiff");
    for (int i = 0; i < COUNT_OF(after_stem); i++) {
        snprintf(sidecar, sizeof sidecar, "%.*s%s", stem, whole, after_stem[i]);
        if (!add_resolved(GRANT_READ, sidecar, error)) return false;
    }
    for (int i = 0; is_tiff && i < COUNT_OF(after_name); i++) {
        snprintf(sidecar, sizeof sidecar, "%s%s", whole, after_name[i]);
        if (!add_resolved(GRANT_READ, sidecar, error)) return false;
    }
    // dem.prj describes dem.asc.gz.
    bool is_archive = path_has_extension(whole, ".gz") || path_has_extension(whole, ".zip");
    whole[stem] = '\0';
    bool is_nested = path_has_extension(whole, ".gz") || path_has_extension(whole, ".zip");
    return !is_archive || is_nested || add_sidecars(whole, stem, error);
}

bool grants_add_document(const char *path, Error *error) {
    char resolved[PATH_SIZE];
    return path_resolve(path, resolved, error) && add_resolved(GRANT_READ, resolved, error) &&
           add_sidecars(resolved, (int)strlen(resolved), error);
}

bool grants_protect(const char *folder, Error *error) {
    return path_resolve(folder, protected_folder, error);
}
void grants_open_protected(bool open) { protected_is_open = open; }

bool grants_make_private(const char *folder, Error *error) {
    return path_resolve(folder, private_folder, error);
}

// A disk may ignore case on any system, and a folder that is not made yet has no spelling of its own to
// resolve to. So no spelling of a reserved folder may be used.
static bool is_within_reserved(const char *resolved, const char *folder) {
    char respelt[PATH_SIZE];
    size_t length = strlen(folder);
    if (length == 0 || strlen(resolved) < length) return false;
    snprintf(respelt, sizeof respelt, "%s%s", folder, resolved + length);
    return path_is_within(ascii_same_in_any_case(resolved, folder, length) ? respelt : resolved, folder);
}

bool grants_is_private(const char *resolved) { return is_within_reserved(resolved, private_folder); }

void grants_lift_for(const char *resolved) { lifted_for = resolved; }
bool grants_are_lifted(void) { return lifted_for != NULL; }
static bool is_lifted(const char *resolved) { return lifted_for && strcmp(resolved, lifted_for) == 0; }

void grants_trust(void) { trusted = true; }
bool grants_are_trusted(void) { return trusted && !confined_to; }
bool grants_are_confined(void) { return confined_to != NULL; }

const char *grants_confine(const char *home) {
    const char *before = confined_to;
    confined_to = home;
    return before;
}

void grants_admit_guest(const char *home) { guest_of = home; }
bool grants_have_guest(void) { return guest_of != NULL; }

void grants_clear(void) {
    mutex_lock(&lock);
    for (Grant *next; grants; grants = next) {
        next = grants->next;
        free(grants);
    }
    dictionary_clear(&written);
    trusted = false;
    protected_folder[0] = private_folder[0] = '\0';
    mutex_unlock(&lock);
}

// The length of "%d" or "%04d" at the start of `text`, or 0.
static size_t counter_length(const char *text) {
    if (text[0] != '%') return 0;
    size_t digits = strspn(text + 1, "0123456789");
    return text[1 + digits] == 'd' ? digits + 2 : 0;
}

// A sweep's values, tiles, layers and textures get words in their names, and so may be only of these kinds.
static bool is_named_part(const char *rest, const char *own_extension) {
    static const char *const extensions[] = {".png", ".json", ".mtl", ".prj", ".tfw"};
    bool known = own_extension[0] && path_has_extension(rest, own_extension);
    for (int i = 0; i < COUNT_OF(extensions); i++) known |= path_has_extension(rest, extensions[i]);
    return known && (rest[0] == '-' || rest[0] == '_');
}

static bool is_sibling(const char *path, const char *pattern) {
    const char *name = path_name(pattern), *stem_end = strrchr(name, '.');
    if (!stem_end || stem_end == name) stem_end = name + strlen(name);
    while (pattern < stem_end) {
        size_t length = 0;
        while (pattern + length < stem_end && (pattern + length < name || !counter_length(pattern + length)))
            length++;
        if (strlen(path) < length || path_compare(path, pattern, length) != 0) return false;
        path += length, pattern += length;
        if (pattern == stem_end) break;
        path += strspn(path, "0123456789");
        pattern += counter_length(pattern);
    }
    const char *extension = strrchr(path, '.');
    size_t numbering = extension ? (size_t)(extension - path) : strlen(path);
    return !path_next_separator(path) && strcmp(path_name(path), ".") != 0 &&
           (strspn(path, "0123456789-_.") >= numbering || is_named_part(path, stem_end));
}

// What a GIS keeps beside a map, under the map's whole name. It must go when the map is replaced.
static bool is_gis_note_of_sibling(const char *path, const char *pattern) {
    static const char *const endings[] = {".aux.xml", ".ovr", ".msk"};
    char map[PATH_SIZE];
    for (int i = 0; i < COUNT_OF(endings); i++) {
        if (!path_has_extension(path, endings[i])) continue;
        snprintf(map, sizeof map, "%.*s", (int)(strlen(path) - strlen(endings[i])), path);
        return is_sibling(map, pattern);
    }
    return false;
}

static bool is_in_expected(const char *path) {
    char folder[PATH_SIZE];
    path_folder(path, folder);
    return strcmp(path_name(folder), "expected") == 0;
}

static bool has_hidden_part(const char *path) {
    while ((path = path_next_separator(path)))
        if (*++path == '.') return true;
    return false;
}

typedef enum { READING, LISTING, WRITING } Use;

static bool covers(const Grant *grant, const char *path, Use use) {
    if ((use == WRITING) != (grant->kind >= GRANT_WRITE)) return false;
    if (grants_is_private(path) && !grants_is_private(grant->path)) return false;
    bool is_within = path_is_within(path, grant->path);
    // Only what lies below the grant counts, so a project may itself be in a hidden folder.
    bool is_visible = is_within && !has_hidden_part(path + strlen(grant->path) - 1);
    switch (grant->kind) {
    case GRANT_READ:
    case GRANT_WRITE: return is_within;
    case GRANT_READ_VISIBLE: return is_visible;
    case GRANT_READ_SOURCE:
    case GRANT_SEARCH_SOURCE:
        if (!is_visible || path_has_extension(path, ".lua")) return is_visible;
        return (use == READING || grant->kind == GRANT_SEARCH_SOURCE) && path_kind(path) == PATH_FOLDER;
    case GRANT_READ_EXPECTED:
        return is_visible && is_in_expected(path) &&
               (path_has_extension(path, ".png") || path_has_extension(path, ".exr"));
    case GRANT_WRITE_SIBLINGS:
        return strcmp(path, grant->path) == 0 || is_sibling(path, grant->path) ||
               is_gis_note_of_sibling(path, grant->path);
    case GRANT_WRITE_EXPECTED: return is_within && is_in_expected(path);
    }
    return false;
}

static bool is_granted(const char *path, Use use) {
    mutex_lock(&lock);
    bool found = trusted && !guest_of;
    for (const Grant *grant = grants; grant && !found; grant = grant->next) found = covers(grant, path, use);
    mutex_unlock(&lock);
    return found;
}

bool grants_allow_listing(const char *entry) { return is_granted(entry, LISTING); }

static bool is_bundled(const char *path, const char *home, const char *scripts, char *resolved,
                       Error *error) {
    const char *const parts[] = {scripts, "fonts"};
    char named[PATH_SIZE], folder[PATH_SIZE];
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (path_resolve(path, resolved, error) && path_join(home, parts[i], named, error) &&
            path_resolve(named, folder, error) && path_is_within(resolved, folder))
            return true;
    return false;
}

bool grants_check_read(const char *path, char *resolved, Error *error) {
    if (confined_to)
        return is_bundled(path, confined_to, "scripts/noisebox", resolved, error) ||
               error_set(error, "an answer cannot read files");
    if (guest_of)
        return is_bundled(path, guest_of, "scripts", resolved, error) ||
               error_set(error, "'%s' is not in the link, and a sketch from a link cannot read your files",
                         path_name(path));
    if (!path_resolve(path, resolved, error)) return false;
    if (is_lifted(resolved) || is_granted(resolved, READING) || grants_was_written(resolved)) return true;
    return error_set(error, "the sandbox does not allow reading '%s'; --allow-read with that path would",
                     resolved);
}

bool grants_check_write(const char *path, char *resolved, Error *error) {
    if (confined_to) return error_set(error, "an answer cannot write files");
    if (!path_resolve(path, resolved, error)) return false;
    bool is_protected = is_within_reserved(resolved, protected_folder);
    bool is_reserved = is_protected || grants_is_private(resolved);
    if (is_lifted(resolved)) return true;
    if (protected_is_open ? is_protected : !is_reserved && is_granted(resolved, WRITING)) return true;
    if (is_protected)
        return error_set(error, "the sandbox does not allow writing '%s': only the workbench saves presets",
                         resolved);
    if (is_reserved)
        return error_set(error, "the sandbox does not allow writing '%s': only the workbench writes there",
                         resolved);
    return error_set(error, "the sandbox does not allow writing '%s'; --out with its folder would", resolved);
}

bool grants_check_replace(const char *resolved, Error *error) {
    bool allowed = !guest_of || path_kind(resolved) == PATH_MISSING;
    mutex_lock(&lock);
    for (const Grant *grant = grants; grant && !allowed; grant = grant->next)
        allowed = grant->kind == GRANT_WRITE_SIBLINGS && strcmp(resolved, grant->path) == 0;
    mutex_unlock(&lock);
    return allowed || error_set(error, "a sketch from a link cannot replace '%s'", path_shown(resolved));
}

bool grants_was_written(const char *resolved) {
    mutex_lock(&lock);
    bool found = dictionary_find(&written, resolved, strlen(resolved)) != NULL;
    mutex_unlock(&lock);
    return found;
}

void grants_note_written(const char *resolved) {
    if (grants_are_lifted()) return;
    mutex_lock(&lock);
    dictionary_add(&written, resolved, strlen(resolved));
    mutex_unlock(&lock);
}
