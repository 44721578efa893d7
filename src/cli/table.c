#include "cli/table.h"

#include <limits.h>
#include <stddef.h>

#include "base/cpu.h"
#include "base/limits.h"
#include "base/parallel.h"

const Command COMMANDS[COMMAND_COUNT] = {
    [COMMAND_RUN] = {"run", "[TARGET]", 0, 1, "Open a sketch, a lesson or a folder of them in a window"},
    [COMMAND_EDIT] = {"edit", "FILE", 1, 1,
                      "Type in a script beside its picture; makes the file if there is none"},
    [COMMAND_RENDER] = {"render", "TARGET -o FILE", 1, 1, "Draw a sketch into a file, with no window"},
    [COMMAND_EXPORT] = {"export", "TARGET -o FILE|DIR/", 1, 1,
                        "Write a sketch's heights, meshes and textures for other programs"},
    [COMMAND_CHECK] = {"check", "[TARGET...]", 0, INT_MAX,
                       "Run the checks in files and folders, or the bundled ones"},
    [COMMAND_MARK] =
        {"mark", "TARGET FOLDER", 2, 2,
         "Judge FOLDER/STUDENT/NAME.lua for the exercises of a lesson, a folder of them, or all"},
    [COMMAND_PUBLISH] = {"publish", "TARGET -o DIR/", 1, 1,
                         "Make a web site that opens on a sketch, or a folder of lessons"},
    [COMMAND_BENCH] = {"bench", "TARGET", 1, 1, "Time a sketch's frames over one orbit of the camera"},
    [COMMAND_LIST] = {"list", "[TARGET]", 0, 1, "List what is bundled, or a sketch's parameters and presets"},
    [COMMAND_NEW] = {"new", "NAME", 1, 1, "Write a short working sketch, and editor settings for completion"},
    [COMMAND_REPL] = {"repl", "", 0, 0, "Try Lua a line at a time"},
    [COMMAND_HELP] = {"help", "[TOPIC]", 0, 1, "Explain a command, or a function such as noise.fbm"},
};

enum {
    RUN = 1 << COMMAND_RUN | 1 << COMMAND_EDIT,
    RENDER = 1 << COMMAND_RENDER,
    EXPORT = 1 << COMMAND_EXPORT,
    CHECK = 1 << COMMAND_CHECK,
    MARK = 1 << COMMAND_MARK,
    PUBLISH = 1 << COMMAND_PUBLISH,
    BENCH = 1 << COMMAND_BENCH,
};

static const char *const REPORT_FORMATS[] = {"text", "tap", "junit", "json", NULL};
static const char *const MARK_FORMATS[] = {"text", "csv", "json", "junit", NULL};

static const char *const ENGINES[] = {"unity", "unreal", "godot", "terrain3d", NULL};

// Two flags may have one name, if they are for different commands. The later is then the usual one.
const Flag FLAGS[] = {
    {"output", VALUE_PATH, "FILE", MARK, "Where to write the marks: .csv, .json and .xml pick the format",
     .letter = 'o'},
    {"format", VALUE_CHOICE, "FORMAT", MARK, "The report's format", .choices = MARK_FORMATS},
    {"output", VALUE_PATH, "DIR/", PUBLISH, "The site's folder: a new or empty one, or one published earlier",
     .letter = 'o', .required = true},
    {"runtime", VALUE_PATH, "DIR", PUBLISH, "Take the browser's files from this copy of a noisebox site"},
    {"language", VALUE_TEXT, "TAG", PUBLISH, "The language of the lessons, such as de (default: en)"},
    {"pages-only", VALUE_NONE, NULL, PUBLISH, "Write only the plain HTML pages; the target may be all"},
    {"output", VALUE_PATH, "FILE", RENDER | EXPORT,
     "Where to write: the extension picks the format, %04d numbers frames, - streams video, and an export "
     "takes a folder/",
     .letter = 'o', .required = true},
    {"time", VALUE_NUMBER, "SECONDS", RUN | RENDER | EXPORT | PUBLISH, "The time of the first frame", 0, 1e6},
    {"frames", VALUE_INTEGER, "N", RENDER | BENCH, "How many frames to draw", 1, 1e6},
    {"fps", VALUE_NUMBER, "N", RENDER, "Frames a second in a recording", 0.01, 1000},
    {"step", VALUE_INTEGER, "N", RUN | RENDER | EXPORT | PUBLISH | BENCH, "The step of a lesson, from 1", 1,
     1000},
    {"workbench", VALUE_NONE, NULL, RENDER, "Include the panel and the charts"},
    {"unanswered", VALUE_NONE, NULL, RENDER, "Show a lesson's step as it is before the learner's guess"},
    {"ui-scale", VALUE_NUMBER, "FACTOR", RUN | RENDER, "Enlarge the workbench, as for a projector", 0.5, 4},
    {"sweep", VALUE_SETTING, "NAME=VALUES", RENDER | EXPORT,
     "Repeat for 1..100, 0..1:0.25 or a,b,c, and make a contact sheet"},
    {"only", VALUE_TEXT, "NAME", EXPORT, "Write just this one of the sketch's exports"},
    {"inputs", VALUE_TEXT, "NAME,NAME", EXPORT, "Leave these parameters to be set when exported code is run"},
    {"engine", VALUE_CHOICE, "NAME", EXPORT, "Fit the files to a game engine, and print its import settings",
     .choices = ENGINES},
    {"resolution", VALUE_INTEGER, "N", EXPORT,
     "Samples along the longer side: sets that parameter, or resamples the field", 2, 1 << 30},
    {"width", VALUE_NUMBER, "METRES", EXPORT, "The terrain's width; millimetres in an STL", 1e-6, 1e9},
    {"height", VALUE_NUMBER, "METRES", EXPORT,
     "The height that the terrain's range spans; millimetres in an STL", 1e-6, 1e9},
    {"range", VALUE_TEXT, "LOW,HIGH", EXPORT,
     "The values of the lowest and highest levels (default: the field's proven range)"},
    {"triangles", VALUE_INTEGER, "N", EXPORT, "Simplify a terrain's mesh to at most this many", 2, 1e9},
    {"error", VALUE_NUMBER, "HEIGHT", EXPORT, "Simplify it as far as keeps every sample within this", 1e-12,
     1e12},
    {"base", VALUE_NUMBER, "MM", EXPORT, "An STL's thickness under the lowest point (default: 3)", 0.01, 1e6},
    {"tiles", VALUE_SIZE, "WxH", EXPORT, "Write a field as this many tiles, which share their edges", 1,
     4096},
    {"tile", VALUE_TEXT, "I,J", EXPORT, "Write only the tile in this column and row, from 0,0"},
    {"paper", VALUE_TEXT, "NAME|WxH", RENDER | EXPORT,
     "An SVG's page: a0 to a6, letter, legal, tabloid, or millimetres (default: a4)"},
    {"margin", VALUE_NUMBER, "MM", RENDER | EXPORT, "What is left clear round its lines (default: 15)", 0,
     2500},
    {"pen", VALUE_NUMBER, "MM", RENDER | EXPORT, "The width of its pens (default: as drawn)", 0.01, 100},
    {"pens", VALUE_INTEGER, "N", RENDER | EXPORT, "The most colours that it has (default: 32)", 1, 256},
    {"hatch", VALUE_NUMBER, "MM", RENDER | EXPORT, "Fill its shapes with lines this far apart", 0.05, 100},
    {"filter", VALUE_TEXT, "TEXT", CHECK, "Run only the checks whose names hold this text"},
    {"format", VALUE_CHOICE, "FORMAT", CHECK, "The report's format", .choices = REPORT_FORMATS},
    {"update", VALUE_NONE, NULL, CHECK, "Renew the stored grids and images in expected/"},

    {"set", VALUE_SETTING, "NAME=VALUE", EVERY_COMMAND, "Set a parameter", .repeats = true},
    {"preset", VALUE_PATH, "NAME|FILE", EVERY_COMMAND, "Start from a preset"},
    {"size", VALUE_SIZE, "WxH", EVERY_COMMAND, "The picture's size in pixels", 1, LIMIT_SIDE},
    {"threads", VALUE_INTEGER, "N", EVERY_COMMAND, "How many threads to use (default: one for each core)", 1,
     PARALLEL_MAX_WORKERS},
    {"simd", VALUE_CHOICE, "SET", EVERY_COMMAND, "The instruction set (default: the best there is)",
     .choices = CPU_LEVEL_NAMES},
    {"out", VALUE_PATH, "DIR", EVERY_COMMAND, "Where a script's own saves go (default: out)"},
    {"allow-read", VALUE_PATH, "PATH", EVERY_COMMAND, "Let scripts read this file or folder",
     .repeats = true},
    {"timeout", VALUE_NUMBER, "SECONDS", EVERY_COMMAND,
     "The limit for each file or frame with no window (default: 300), or answer to mark (5); 0 lifts it", 0,
     1e9},
    {"memory", VALUE_INTEGER, "MIB", EVERY_COMMAND, "The limit on memory (default: 4096; 0 lifts it)", 0,
     1e9},
    {"trust", VALUE_NONE, NULL, EVERY_COMMAND, "Let scripts use every path, and Lua's io and os"},
    {"help", VALUE_NONE, NULL, EVERY_COMMAND, "Show this help", .letter = 'h'},
    {"version", VALUE_NONE, NULL, EVERY_COMMAND, "Show the version"},
    {NULL},
};
