// Paths, grants, whole-or-nothing writes and watching.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): the fixtures are POSIX's links and modes
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "files/grants.h"
#include "files/read.h"
#include "files/watch.h"
#include "files/write.h"

static char root[PATH_SIZE];
static Error error;

static int enter_scratch(void **state) {
    (void)state;
    char name[] = "files-XXXXXX";
    return !mkdtemp(name) || chdir(name) || !getcwd(root, sizeof root) || mkdir("a", 0777) ||
           mkdir("a/b", 0777) || symlink("a/b", "link") || symlink("loop", "loop");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int leave_scratch(void **state) {
    (void)state;
    grants_clear();
    watch_clear();
    return chdir("..") || nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void assert_resolves(const char *path, const char *expected) {
    char resolved[PATH_SIZE];
    assert_true(path_resolve(path, resolved, &error));
    assert_string_equal(path_shown(resolved), expected);
}

static void dots_are_followed_after_links(void **state) {
    (void)state;
    assert_resolves("link/../x", "a/x");
    assert_resolves("./a//b/new/deeper.txt", "a/b/new/deeper.txt");
    assert_resolves("absent/../link/x", "a/b/x");
    assert_true(path_is_within("/a/b", "/a") && path_is_within("/a", "/a") && path_is_within("/a", "/"));
    assert_false(path_is_within("/ab", "/a"));
}

static bool may_write(const char *path) {
    char resolved[PATH_SIZE];
    return grants_check_write(path, resolved, &error);
}

static void an_output_grants_only_its_siblings(void **state) {
    (void)state;
    assert_true(grants_add(GRANT_WRITE_SIBLINGS, "a/shot.png", &error));
    assert_true(grants_add(GRANT_WRITE_SIBLINGS, "a/b/f%04d.png", &error));
    assert_true(may_write("a/shot.png") && may_write("a/shot.json") && may_write("a/shot-0012.png"));
    assert_true(may_write("a/b/f0060.png"));
    assert_false(may_write("a/other.png") || may_write("a/shotgun.png") || may_write("a/shot/x.png"));
    assert_false(may_write("a/shot-run.sh") || may_write("shot.png") || may_write("a/b/g0060.png"));
}

static bool count_name(void *count, const char *name, Error *unused) {
    (void)name, (void)unused;
    return ++*(int *)count;
}

static void assert_holds(const char *path, const char *text) {
    Bytes bytes;
    assert_true(files_read(path, &bytes, &error));
    assert_string_equal(bytes.data, text);
    memory_free(bytes.data);
}

static void the_old_file_stays_until_the_new_is_whole(void **state) {
    (void)state;
    assert_true(grants_add(GRANT_WRITE, ".", &error) && grants_add(GRANT_READ, ".", &error));
    assert_true(files_write("new/file", "old", 3, &error));
    FileWriter writer;
    assert_true(files_begin(&writer, "new/file", &error));
    fputs("half", writer.stream);
    fflush(writer.stream);
    assert_holds("new/file", "old");
    files_abandon(&writer);
    assert_holds("new/file", "old");
    int count = 0;
    assert_true(files_list("new", count_name, &count, &error));
    assert_int_equal(count, 1);
    assert_int_equal(unlink("new/file") + rmdir("new"), 0); // so nothing hidden was left either
    assert_false(files_write("loop/file", "", 0, &error));
}

static void save_by_renaming(const char *path) {
    FILE *stream = fopen("draft", "w");
    assert_non_null(stream);
    assert_int_equal(fclose(stream) + rename("draft", path), 0);
}

static void each_save_is_noticed_once(void **state) {
    (void)state;
    watch_add("module.lua");
    for (int save = 0; save < 3; save++) {
        assert_false(watch_poll());
        save_by_renaming("module.lua");
        int noticed = 0;
        for (int poll = 0; poll < 4; poll++) noticed += watch_poll();
        assert_int_equal(noticed, 1);
    }
    assert_true(watch_has_changed());
    watch_clear();
    assert_false(watch_has_changed());
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(dots_are_followed_after_links),
        IN_SCRATCH(an_output_grants_only_its_siblings),
        IN_SCRATCH(the_old_file_stays_until_the_new_is_whole),
        IN_SCRATCH(each_save_is_noticed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
