#include "formats/csv.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "files/write.h"
#include "formats/words.h"

typedef struct {
    Words words;
    char separator;
    int width, height;
    int fewest_cells, shortest_line, longest_line;
    int thousands_line;     // the first with a cell such as 1,234
    bool has_decimal_comma; // in a cell such as 1,5 or 0,125
    Grid *grid;             // NULL on the pass that measures
} Table;

// Excel may name it on a first line, which is then passed over. Commas come after the others, because beside
// those they are decimal points.
static char separator_of(Words *start) {
    Words words = *start;
    Word line;
    do line = word_trimmed(words_rest(&words));
    while (line.length == 0 && words_next_line(&words));
    if (line.length == 5 && word_is((Word){line.start, 4}, "sep=")) {
        *start = words;
        return line.start[4];
    }
    for (const char *separator = ";\t,"; *separator; separator++)
        if (memchr(line.start, *separator, line.length)) return *separator;
    return ' ';
}

// Takes the first cell off a line, whose start becomes NULL after the last.
static Word take_cell(Word *line, char separator) {
    if (separator == ' ') *line = word_trimmed(*line);
    size_t length = 0;
    for (bool inside = false; length < line->length && (inside || line->start[length] != separator); length++)
        inside ^= line->start[length] == '"';
    Word cell = word_trimmed((Word){line->start, length});
    *line = length < line->length ? (Word){line->start + length + 1, line->length - length - 1} : (Word){0};
    bool quoted = cell.length >= 2 && cell.start[0] == '"' && cell.start[cell.length - 1] == '"';
    return quoted ? word_trimmed((Word){cell.start + 1, cell.length - 2}) : cell;
}

static bool could_part_thousands(Word cell, const char *comma) {
    const char *first = cell.start + (cell.start[0] == '-');
    return cell.start + cell.length - comma == 4 && comma > first && comma - first <= 3 && *first != '0';
}

static bool read_cell(Table *table, Word cell, double *number, Error *error) {
    *number = NAN;
    if (word_is(cell, "NA") || word_is(cell, "N/A") || word_is(cell, "#N/A") || word_is(cell, "null"))
        return true;
    const char *comma = memchr(cell.start, ',', cell.length);
    if (comma && (table->separator == ';' || !could_part_thousands(cell, comma)))
        table->has_decimal_comma = true;
    else if (comma && !table->thousands_line)
        table->thousands_line = table->words.line;
    return word_number(cell, number) ||
           words_refuse(&table->words, cell, "a number (a grid's CSV has no header)", error);
}

static bool read_line(Table *table, Error *error) {
    Word line = words_rest(&table->words);
    int cells = 0, used = 0;
    for (; line.start && cells <= LIMIT_SIDE; cells++) {
        Word cell = take_cell(&line, table->separator);
        double number;
        if (cell.length == 0) continue;
        if (!read_cell(table, cell, &number, error)) return false;
        if (table->grid) grid_row(table->grid, table->height)[cells] = (float)number;
        used = cells + 1;
    }
    if (used > LIMIT_SIDE || line.start || (used > 0 && ++table->height > LIMIT_SIDE))
        return error_set(error, "line %d: a grid has at most %d columns and rows", table->words.line,
                         LIMIT_SIDE);
    if (used > table->width) table->width = used, table->longest_line = table->words.line;
    if (used > 0 && cells < table->fewest_cells)
        table->fewest_cells = cells, table->shortest_line = table->words.line;
    return true;
}

static bool read_lines(Table *table, Error *error) {
    do {
        if (!cancel_poll(error) || !read_line(table, error)) return false;
    } while (words_next_line(&table->words));
    if (table->height == 0) return error_set(error, "it holds no numbers");
    if (table->thousands_line && !table->has_decimal_comma)
        return error_set(error,
                         "line %d: a comma could be a decimal point or a thousands separator; save it with "
                         "decimal points, and no separators",
                         table->thousands_line);
    if (table->fewest_cells >= table->width) return true;
    return error_set(error, "line %d has %d cells, but line %d has %d", table->shortest_line,
                     table->fewest_cells, table->longest_line, table->width);
}

// A data frame's row and column numbers, round an empty corner, would pass for heights.
static bool check_unlabelled(const Grid *grid, Error *error) {
    bool labelled = grid->width > 2 && grid->height > 2 && isnan(grid->values[0]);
    for (int i = 1; labelled && i < grid->width; i++) labelled = grid->values[i] == (float)(i - 1);
    for (int j = 1; labelled && j < grid->height; j++) labelled = *grid_row(grid, j) == (float)(j - 1);
    return !labelled ||
           error_set(error, "its first row and column count 0, 1, 2; save it with no header or index");
}

Grid *csv_read(Bytes bytes, Error *error) {
    Table table = {.fewest_cells = LIMIT_SIDE};
    if (!words_begin(&table.words, bytes, error)) return NULL;
    table.separator = separator_of(&table.words);
    Table measured = table;
    if (!read_lines(&measured, error) || !(table.grid = grid_new(measured.width, measured.height, error)))
        return NULL;
    for (size_t at = 0; at < grid_count(table.grid); at++) table.grid->values[at] = NAN;
    return grid_keep_if(read_lines(&table, error) && check_unlabelled(table.grid, error), table.grid);
}

static void put_sample(FILE *stream, float value) {
    char text[32] = "NaN";
    for (int digits = 7; digits <= 9 && !isnan(value); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == value) break;
    }
    fputs(text, stream);
}

bool csv_save(const Grid *grid, const char *path, Error *error) {
    FileWriter writer;
    if (!files_begin(&writer, path, error)) return false;
    for (int row = 0; row < grid->height && progress_step("Writing", row, grid->height); row++)
        for (int column = 0; column < grid->width; column++) {
            put_sample(writer.stream, grid_row(grid, row)[column]);
            fputc(column + 1 < grid->width ? ',' : '\n', writer.stream);
        }
    return files_finish(&writer, progress_end(error), error);
}
