#include "files/ledger.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "files/path.h"
#include "platform/process.h"

static const char NAME[] = ".noisebox-written", HEADING[] = "noisebox wrote these files; format 1\n";
enum { CHECKSUM_WIDTH = 9, LINE_SIZE = CHECKSUM_WIDTH + PATH_SIZE + 1 };

static bool line_for(const char *path, char *line) {
    FILE *stream = path_kind(path) == PATH_FILE && !strchr(path_name(path), '\n') ? disk_open(path) : NULL;
    if (!stream) return false;
    unsigned char block[1 << 14];
    uLong checksum = 0;
    for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;)
        checksum = crc32_z(checksum, block, size);
    fclose(stream);
    snprintf(line, LINE_SIZE, "%08" PRIx32 " %s\n", (uint32_t)checksum, path_name(path));
    return true;
}

// Git may have given the lines other ends.
static bool next_line(FILE *stream, char *line) {
    if (!fgets(line, LINE_SIZE - 1, stream)) return false;
    memcpy(line + strcspn(line, "\r\n"), "\n", 2);
    return true;
}

// NULL if there is no list, or one of another format.
static FILE *open_past_heading(const char *list) {
    char line[LINE_SIZE];
    FILE *stream = path_kind(list) == PATH_FILE ? disk_open(list) : NULL;
    if (!stream || (next_line(stream, line) && strcmp(line, HEADING) == 0)) return stream;
    fclose(stream);
    return NULL;
}

static void load(Ledger *ledger) {
    char list[PATH_SIZE], line[LINE_SIZE];
    Error error;
    FILE *stream = path_join(ledger->folder, NAME, list, &error) ? open_past_heading(list) : NULL;
    if (!stream) return;
    while (next_line(stream, line)) dictionary_add(&ledger->lines, line, strlen(line));
    fclose(stream);
}

bool ledger_lists(Ledger *ledger, const char *path) {
    char folder[PATH_SIZE], line[LINE_SIZE];
    path_folder(path, folder);
    if (strcmp(folder, ledger->folder) != 0) {
        ledger_clear(ledger);
        memcpy(ledger->folder, folder, sizeof folder);
        load(ledger);
    }
    return line_for(path, line) && dictionary_find(&ledger->lines, line, strlen(line));
}

void ledger_clear(Ledger *ledger) {
    dictionary_clear(&ledger->lines);
    ledger->folder[0] = '\0';
}

static void write_lines(FILE *to, FILE *earlier, const char *const *paths, size_t count) {
    char line[LINE_SIZE];
    Dictionary renewed = {0};
    fputs(HEADING, to);
    for (size_t i = 0; i < count; i++) {
        if (!line_for(paths[i], line)) continue;
        fputs(line, to);
        dictionary_add(&renewed, line + CHECKSUM_WIDTH, strlen(line + CHECKSUM_WIDTH));
    }
    while (earlier && next_line(earlier, line)) {
        const char *name = line + CHECKSUM_WIDTH;
        if (strlen(line) > CHECKSUM_WIDTH && !dictionary_find(&renewed, name, strlen(name))) fputs(line, to);
    }
    dictionary_clear(&renewed);
}

void ledger_add(const char *const *paths, size_t count) {
    char folder[PATH_SIZE], list[PATH_SIZE], temporary[PATH_SIZE], name[64];
    Error error;
    path_folder(paths[0], folder);
    snprintf(name, sizeof name, "%s-%" PRIu64 ".part", NAME, process_id());
    if (!path_join(folder, NAME, list, &error) || !path_join(folder, name, temporary, &error)) return;
    FILE *earlier = open_past_heading(list);
    bool is_foreign = !earlier && path_kind(list) != PATH_MISSING;
    FILE *stream = is_foreign ? NULL : disk_create(temporary, list);
    if (stream) write_lines(stream, earlier, paths, count);
    if (earlier) fclose(earlier);
    if (!stream) return;
    bool is_whole = !ferror(stream);
    if (fclose(stream) != 0 || !is_whole || !disk_replace(temporary, list)) disk_delete(temporary);
}
