// files/path.c takes the spelling of paths from the platform. This program gives it Windows', in place of the
// system's own. It judges names by their text alone, so none of them reaches a device or a server.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/ascii.h"
#include "files/grants.h"
#include "platform/windows/spelling.h"

const char PATH_SEPARATORS[] = "/\\";

static int fold(char c) { return c == '\\' ? '/' : ascii_lower(c); }

size_t path_root_length(const char *path) { return spelling_root_length(path); }

int path_compare(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length && (a[i] || b[i]); i++)
        if (fold(a[i]) != fold(b[i])) return fold(a[i]) - fold(b[i]);
    return 0;
}

static char result[PATH_SIZE];
static Error error;

static const char *joined(const char *folder, const char *path) {
    assert_true(path_join(folder, path, result, &error));
    return result;
}

static const char *folder_of(const char *path) {
    path_folder(path, result);
    return result;
}

static const char *resolved(const char *path) {
    assert_true(path_resolve(path, result, &error));
    return result;
}

static void paths_are_split_and_joined(void **state) {
    (void)state;
    assert_string_equal(path_name("Q:/maps\\land.png"), "land.png");
    assert_string_equal(folder_of("Q:\\maps\\land.png"), "Q:\\maps");
    assert_string_equal(folder_of("Q:\\maps"), "Q:\\");
    assert_string_equal(folder_of("Q:\\"), "Q:\\");
    assert_string_equal(joined("Q:\\", "a"), "Q:/a");
    assert_string_equal(joined("Q:\\maps", "R:\\a"), "R:/a");
    assert_true(path_ends_in_separator("out\\"));
}

static void dots_are_followed_no_higher_than_the_root(void **state) {
    (void)state;
    assert_string_equal(resolved("Q:/maps\\.\\old\\\\..\\land.png"), "Q:/maps/land.png");
    assert_string_equal(resolved("Q:/maps\\..\\..\\..\\a"), "Q:/a");
}

static void grants_hold_under_every_spelling(void **state) {
    (void)state;
    assert_true(grants_add(GRANT_READ_VISIBLE, "Q:\\maps", &error));
    assert_true(grants_check_read("q:/MAPS\\land.png", result, &error));
    assert_false(grants_check_read("Q:\\maps\\..\\secret", result, &error));
    assert_false(grants_check_read("Q:\\maps\\.git\\config", result, &error));
    assert_false(grants_check_read("Q:\\mapsx", result, &error));
    assert_false(grants_check_read("R:\\maps\\land.png", result, &error));

    assert_true(grants_add(GRANT_WRITE, "Q:\\", &error) && grants_protect("Q:\\presets", &error));
    assert_true(grants_check_write("Q:\\a.png", result, &error));
    assert_false(grants_check_write("Q:/PRESETS\\a.lua", result, &error));
    grants_clear();
}

static void roots_and_shares_are_measured(void **state) {
    (void)state;
    static const struct {
        const char *path;
        size_t root, share;
    } cases[] = {{"C:\\a", 3, 0},  {"c:/", 3, 0},  {"C:a", 0, 0}, {"C:", 0, 0},
                 {"\\a", 1, 0},    {"a\\b", 0, 0}, {"", 0, 0},    {"\\\\s\\t\\a", 6, 5},
                 {"/\\s/t", 5, 5}, {"//s", 3, 3},  {"//", 2, 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(spelling_root_length(cases[i].path), cases[i].root);
        assert_int_equal(spelling_share_length(cases[i].path), cases[i].share);
    }
}

static void only_the_names_of_files_are_ordinary(void **state) {
    (void)state;
    static const char *const ordinary[] = {
        "C:\\My maps\\höhe.png", "..\\.\\a", ".env",     "console.txt", "a.con", "com10", "null",
        "\\\\s\\t\\a",           "C:\\",     "a\\\\b\\", " a"};
    static const char *const refused[] = {"NUL",
                                          "a\\nul\\b",
                                          "con.txt",
                                          "Aux .tar.gz",
                                          "COM1",
                                          "lpt\u00b2.png",
                                          "CONOUT$",
                                          "a.txt:b",
                                          "a.txt::$DATA",
                                          "C:a",
                                          "C:",
                                          "a.",
                                          "a ",
                                          "a.\\b",
                                          "...",
                                          ".. \\a",
                                          "a*",
                                          "a?",
                                          "a\"",
                                          "a<",
                                          "a\nb",
                                          "\\\\?\\C:\\a",
                                          "\\\\.\\C:\\a",
                                          "//./pipe/a",
                                          "\\??\\C:\\a",
                                          "\\\\?\\UNC\\s\\t",
                                          "\\\\s\\pipe\\a",
                                          "\\\\s\\IPC$",
                                          "\\\\s",
                                          "\\\\s\\",
                                          "\\\\\\s\\t",
                                          "\\\\s\\..\\a"};
    for (size_t i = 0; i < sizeof ordinary / sizeof *ordinary; i++)
        if (!spelling_is_ordinary(ordinary[i])) fail_msg("%s is refused", ordinary[i]);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        if (spelling_is_ordinary(refused[i])) fail_msg("%s is taken", refused[i]);
}

static const char *simplified(const char *path) {
    spelling_simplify(memcpy(result, path, strlen(path) + 1));
    return result;
}

static void the_prefix_of_long_paths_is_dropped(void **state) {
    (void)state;
    assert_string_equal(simplified("\\\\?\\C:\\a"), "C:/a");
    assert_string_equal(simplified("\\\\?\\unc\\s\\t\\a"), "//s/t/a");
    assert_string_equal(simplified("\\\\?\\GLOBALROOT\\a"), "//?/GLOBALROOT/a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_split_and_joined),
        cmocka_unit_test(dots_are_followed_no_higher_than_the_root),
        cmocka_unit_test(grants_hold_under_every_spelling),
        cmocka_unit_test(roots_and_shares_are_measured),
        cmocka_unit_test(only_the_names_of_files_are_ordinary),
        cmocka_unit_test(the_prefix_of_long_paths_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
