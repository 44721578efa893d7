#include "formats/archive.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <zip.h>
#include <zlib.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "files/grants.h"

// A tile of flat sea shrinks a thousandfold, but is small. No large file of real heights shrinks like that.
enum { ALWAYS_UNPACKED = 128 << 20, HIGHEST_RATIO = 100, MOST_MEMBERS = 10000, STEP = 1 << 20 };

static bool cannot_unpack(const char *archive, const char *cause, Error *error) {
    return error_set(error, "cannot unpack '%s': %s", path_shown(archive), cause);
}

static size_t allowed_size(uint64_t packed, size_t largest) {
    if (packed > largest / HIGHEST_RATIO) return largest;
    size_t plausible = packed * HIGHEST_RATIO > ALWAYS_UNPACKED ? packed * HIGHEST_RATIO : ALWAYS_UNPACKED;
    return plausible < largest ? plausible : largest;
}

static bool refuse_size(const char *archive, size_t allowed, size_t largest, Error *error) {
    return error_set(error, "cannot unpack '%s': what it holds is too large; the limit is %zu MiB%s",
                     path_shown(archive), allowed >> 20,
                     allowed < largest ? " for so small an archive, so unpack it first" : "");
}

static zip_t *open_zip(const char *path, Error *error) {
    FILE *stream = files_open(path, error);
    if (!stream) return NULL;
    zip_error_t problem;
    zip_error_init(&problem);
    zip_source_t *source = zip_source_filep_create(stream, 0, -1, &problem); // which then owns the stream
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &problem) : NULL;
    if (!zip) {
        bool is_other = zip_error_code_zip(&problem) == ZIP_ER_NOZIP;
        cannot_unpack(path, is_other ? "it is cut short, or is not a zip file" : zip_error_strerror(&problem),
                      error);
        if (source)
            zip_source_free(source);
        else
            fclose(stream);
    }
    zip_error_fini(&problem);
    return zip;
}

static bool append_names(zip_t *zip, const char *path, Bytes *names, Error *error) {
    zip_int64_t count = zip_get_num_entries(zip, 0);
    if (count > MOST_MEMBERS) return cannot_unpack(path, "it holds too many files", error);
    size_t size = 0;
    for (zip_int64_t i = 0; i < count; i++) {
        const char *name = zip_get_name(zip, i, 0);
        if (!name) return cannot_unpack(path, zip_strerror(zip), error);
        size += strlen(name) + 1;
    }
    if (!(names->data = memory_zeroed(size + 1, 1, error))) return false;
    for (zip_int64_t i = 0; i < count; i++)
        names->size +=
            1 + snprintf(names->data + names->size, size - names->size, "%s", zip_get_name(zip, i, 0));
    return true;
}

bool archive_list(const char *path, Bytes *names, Error *error) {
    *names = (Bytes){0};
    zip_t *zip = open_zip(path, error);
    if (!zip) return false;
    bool listed = append_names(zip, path, names, error);
    zip_discard(zip);
    return listed;
}

// Asks for a byte more than the stated size: that finds a false size, and makes libzip test the checksum.
static bool read_member(zip_file_t *member, size_t size, const char *archive, Bytes *bytes, Error *error) {
    if (!(bytes->data = memory_alloc(size + 1, 1, error))) return false;
    while (bytes->size <= size) {
        if (!cancel_poll(error)) return false;
        size_t left = size + 1 - bytes->size;
        zip_int64_t count = zip_fread(member, bytes->data + bytes->size, left < STEP ? left : STEP);
        if (count < 0) return cannot_unpack(archive, zip_file_strerror(member), error);
        if (count == 0) break;
        bytes->size += count;
    }
    return bytes->size == size ||
           cannot_unpack(archive, "a file in it is not of the size that it states", error);
}

static bool unzip_member(zip_t *zip, const char *archive, const char *name, size_t largest, Bytes *bytes,
                         Error *error) {
    zip_stat_t stated;
    if (zip_stat(zip, name, 0, &stated) != 0) return cannot_unpack(archive, zip_strerror(zip), error);
    size_t allowed = allowed_size(stated.comp_size, largest);
    if (stated.size > allowed) return refuse_size(archive, allowed, largest, error);
    zip_file_t *member = zip_fopen_index(zip, stated.index, 0);
    if (!member) return cannot_unpack(archive, zip_strerror(zip), error);
    bool whole = read_member(member, stated.size, archive, bytes, error);
    zip_fclose(member);
    return whole;
}

static bool unzip(const char *archive, const char *name, size_t largest, Bytes *bytes, Error *error) {
    zip_t *zip = open_zip(archive, error);
    if (!zip) return false;
    bool whole = unzip_member(zip, archive, name, largest, bytes, error);
    zip_discard(zip);
    return whole;
}

// The size at the end of a gzip file is only that of its last part, modulo 2^32, so the buffer may have to
// grow.
static bool inflate_parts(z_stream *stream, Bytes packed, const char *archive, size_t largest, Bytes *bytes,
                          Error *error) {
    size_t allowed = allowed_size(packed.size, largest), room = 0, stated = 0;
    for (size_t k = 1; k <= 4 && k <= packed.size; k++)
        stated = stated << 8 | (uint8_t)packed.data[packed.size - k];
    stream->next_in = (Bytef *)packed.data;
    stream->avail_in = (uInt)packed.size;
    while (cancel_poll(error)) {
        if (bytes->size == room) {
            room = room ? 2 * room : stated <= allowed ? stated + 1 : STEP;
            if (room > allowed) room = allowed + 1;
            char *larger = memory_resize(bytes->data, room + 1, 1, error);
            if (!larger) return false;
            bytes->data = larger;
        }
        stream->next_out = (Bytef *)bytes->data + bytes->size;
        stream->avail_out = room - bytes->size < STEP ? (uInt)(room - bytes->size) : STEP;
        int status = inflate(stream, Z_NO_FLUSH);
        bytes->size = (char *)stream->next_out - bytes->data;
        if (bytes->size > allowed) return refuse_size(archive, allowed, largest, error);
        if (status == Z_BUF_ERROR) return cannot_unpack(archive, "it is cut short", error);
        if (status != Z_OK && status != Z_STREAM_END)
            return cannot_unpack(archive, "it is damaged, or is not a gzip file", error);
        if (status == Z_STREAM_END && (stream->avail_in == 0 || *stream->next_in == 0)) return true;
        if (status == Z_STREAM_END) inflateReset(stream);
    }
    return false;
}

static bool gunzip(const char *archive, size_t largest, Bytes *bytes, Error *error) {
    const int gzip_header = 16;
    Bytes packed;
    if (!files_read_up_to(archive, largest < UINT_MAX ? largest : UINT_MAX, &packed, error)) return false;
    z_stream stream = {0};
    bool whole = inflateInit2(&stream, MAX_WBITS + gzip_header) == Z_OK
                     ? inflate_parts(&stream, packed, archive, largest, bytes, error)
                     : cannot_unpack(archive, "zlib did not start", error);
    inflateEnd(&stream);
    memory_free(packed.data);
    return whole;
}

// Gives the member's name, or NULL if the path leads through no archive that may be read.
static const char *split(const char *path, char *archive) {
    for (const char *end = path; (end = path_next_separator(end)); end++) {
        char resolved[PATH_SIZE];
        Error refusal;
        snprintf(archive, PATH_SIZE, "%.*s", (int)(end - path), path);
        if ((path_has_extension(archive, ".zip") || path_has_extension(archive, ".gz")) &&
            grants_check_read(archive, resolved, &refusal) && path_kind(resolved) == PATH_FILE)
            return end + 1;
    }
    return NULL;
}

bool archive_read_up_to(const char *path, size_t largest, Bytes *bytes, Error *error) {
    char archive[PATH_SIZE];
    const char *member = split(path, archive);
    if (!member) return files_read_up_to(path, largest, bytes, error);
    *bytes = (Bytes){0};
    if (path_has_extension(archive, ".zip") ? unzip(archive, member, largest, bytes, error)
                                            : gunzip(archive, largest, bytes, error)) {
        bytes->data[bytes->size] = '\0';
        return true;
    }
    memory_free(bytes->data);
    *bytes = (Bytes){0};
    return false;
}
